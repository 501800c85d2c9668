"""Generated sites on loopback. Each article links to nine new ones, so a crawl's queue grows eight a page."""

import asyncio
import random
import socket
import threading
from html import escape

SITES = 12
SCRIPT = "<script>" + "var counter = counter + 1;" * 900 + "</script>"


class EndlessSites:
    """Served until this process ends."""

    def __init__(self, sentences: list[str]) -> None:
        self._sentences = [escape(each) for each in sentences]
        self._menu = "".join(_link(number, self._sentences[number]) for number in range(1, 80))
        listeners = [socket.create_server((f"127.0.0.{2 + number}", 0)) for number in range(SITES)]
        self.homes = ["http://{}:{}/".format(*listener.getsockname()) for listener in listeners]
        self.served = 0
        threading.Thread(target=lambda: asyncio.run(self._serve(listeners)), daemon=True).start()

    def page(self, site: object, number: int) -> bytes:
        title, *text = random.Random(f"{site}{number}").sample(self._sentences, 14)
        more = "".join(_link(9 * number + step, text[step]) for step in range(1, 10))
        return (
            f"<title>{title[:20]}</title>{SCRIPT}<div><h1>{title[:20]}</h1><div>发布时间：2026-05-01</div>"
            f"<div><p>{'</p><p>'.join(text)}</p></div></div><aside><ul>{more}{self._menu}</ul></aside>"
        ).encode()

    async def _serve(self, listeners: list[socket.socket]) -> None:
        servers = [await asyncio.start_server(self._answer, sock=listener) for listener in listeners]
        await asyncio.gather(*(server.serve_forever() for server in servers))

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while request := await reader.readuntil(b"\r\n\r\n"):
                number = request.split()[1].strip(b"/.html")
                body = self.page(writer.get_extra_info("sockname"), int(number) if number.isdigit() else 0)
                writer.write(
                    b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % len(body) + body
                )
                self.served += 1
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()


def _link(number: int, sentence: str) -> str:
    return f'<li><a href="/{number}.html">{sentence[:18]}</a></li>'
