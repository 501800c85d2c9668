"""A real web site on loopback, which logs what it is asked."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    at: float
    headers: dict
    body: bytes


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.path, time.monotonic(), dict(self.headers), self.body))
        page = self.server.pages.get(self.path) or self.server.otherwise
        if callable(page):
            page(self)
        else:
            self.reply(page)

    do_POST = do_GET  # noqa: N815

    def reply(self, body=b"", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content_Type": "text/html", "Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Website(ThreadingHTTPServer):
    """`pages` maps a path to its text, its bytes, or a function of the handler."""

    def __init__(self, address="127.0.0.1"):
        super().__init__((address, 0), Handler)
        self.pages, self.requests, self.otherwise = {}, [], answer(status=404)
        self.url = f"http://{address}:{self.server_port}/"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients hang up on purpose."""

    @property
    def paths(self):
        return [request.path for request in self.requests if request.path != "/robots.txt"]

    def publish(self, pages):
        """Serve these pages, under a home page that lists them all."""
        self.pages.update({**pages, "/": list_page(*pages)})


def answer(body=b"", status=200, **headers):
    return lambda handler: handler.reply(body, status, **headers)


def redirect(location):
    return answer(status=302, Location=location)


def list_page(*hrefs):
    items = "".join(f'<li><a href="{href}">栏目里的第{n}条信息的标题</a></li>' for n, href in enumerate(hrefs))
    return f"<html><head><title>首页</title></head><body><ul>{items}</ul></body></html>"


def article_page(article, *hrefs, day="2026-03-05"):
    title, text = article
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n"))
    menu = "".join(f'<a href="{href}">链接</a>' for href in hrefs)
    return (
        f"<html><head><title>{title}_示例网</title></head><body><nav>{menu}</nav>"
        f"<h1>{title}</h1><div>发布时间：{day}</div><div>{paragraphs}</div></body></html>"
    )
