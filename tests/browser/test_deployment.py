"""The files in deploy/, under real nginx and systemd's own checker."""

import re
import shutil
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
from django.urls import get_resolver, reverse

from shisui.site.edge.bodies import FILE_MEGABYTES, MEGABYTE, USUAL_MEGABYTES
from tests.support.commands import Shisui, free_port, press_ctrl_c
from tests.support.people import photo
from tests.support.phone import PASSWORD, Phone

DEPLOY = Path(__file__).parents[2] / "deploy"
SITE = (DEPLOY / "nginx.conf").read_text(encoding="utf-8")
TOKEN = "a-sample-token-for-metrics"


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"needs {name}")


@contextmanager
def nginx(folder, upstream, secure_port, plain_port):
    """Only what an operator would change is changed: addresses, the name and paths."""
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
    site = re.sub(r" *listen \[::\].*\n", "", SITE)
    for old, new in {
        "127.0.0.1:8000": upstream,
        "listen 443": f"listen 127.0.0.1:{secure_port}",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "nongye.example.cn": "localhost",
        "/etc/shisui/tls": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        site = site.replace(old, new)
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ {paths}\n{site} }}"
    (folder / "nginx.conf").write_text(whole, encoding="utf-8")
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
            yield
        finally:
            process.terminate()


def ask(connection, method, path, body=None, **headers):
    with closing(connection):
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def test_an_administrator_signs_in_and_uploads_through_nginx(new_phone, tmp_path):
    port, plain_port = free_port(), free_port()
    site = f"https://localhost:{port}"
    variables = {"SHISUI_URL": site, "SHISUI_PROXIES": "127.0.0.1", "SHISUI_METRICS_TOKEN": TOKEN}
    shisui = Shisui(tmp_path / "data", SHISUI_ACCESS_LOG="on", **variables)
    with shisui.serving() as server, nginx(tmp_path, server.url.removeprefix("http://"), port, plain_port):
        phone = Phone(new_phone(ignore_https_errors=True), site)
        setup_path = re.search(rf"{site}(/setup/\S+)", server.printed)[1]
        phone.open(setup_path).send(username="sample", password1=PASSWORD, password2=PASSWORD)
        phone.page.context.clear_cookies()
        phone.open("/login/?q=hush").send(username="sample", password=PASSWORD)
        logo = photo((1200, 1200), "PNG", compress_level=0)
        assert logo.size > USUAL_MEGABYTES * MEGABYTE
        phone.go("/branding/").send(name="示例县农业农村局农业信息服务网", logo=logo).sees("已保存")
        assert phone.page.locator(".brand img").evaluate("logo => logo.naturalWidth") == 288
        assert {cookie["secure"] for cookie in phone.page.context.cookies()} == {True}

        def secure():
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            return HTTPSConnection("localhost", port, context=trust, source_address=("127.0.0.2", 0))

        assert "max-age" in ask(secure(), "GET", "/", X_Forwarded_For="192.0.2.1")[2]["Strict-Transport-Security"]
        status, text, _ = ask(secure(), "POST", "/login/", Content_Length=str(3 * MEGABYTE))
        assert (status, "提交的内容太大" in text) == (413, True)
        status, text, _ = ask(secure(), "POST", "/branding/", iter([bytes(3 * MEGABYTE)]))
        assert (status, "请先登录" in text) == (413, True)
        assert ask(HTTPConnection("127.0.0.1", plain_port), "GET", "/")[2]["Location"].startswith("https://")
        metrics = ask(secure(), "GET", "/metrics", Authorization=f"Bearer {TOKEN}")[1]
        assert 'shisui_requests_total{method="POST",route="branding",status="302"} 1.0' in metrics
        log = press_ctrl_c(server)[0]
    assert "127.0.0.2 GET home 200" in log
    log += metrics + (tmp_path / "shisui.log").read_text()
    assert [secret for secret in ("192.0.2.1", "hush", PASSWORD, TOKEN, setup_path) if secret in log] == []


def test_nginx_lets_through_what_each_upload_route_takes():
    limits = re.findall(r"location [~=] (\S+) {\s+client_max_body_size (\d+)m", SITE)
    for route, megabytes in FILE_MEGABYTES.items():
        names = get_resolver().reverse_dict[route][0][0][1]
        path = reverse(route, args=[1] * len(names))
        allowed = next(int(size) for pattern, size in limits if re.fullmatch(pattern, path))
        assert allowed >= USUAL_MEGABYTES + megabytes, route


@pytest.mark.parametrize("name", ["shisui.service", "shisui-worker.service"])
def test_systemd_accepts_the_unit(tmp_path, name):
    unit = (DEPLOY / name).read_text().replace("/opt/shisui/bin", str(Path(sys.executable).parent))
    (tmp_path / name).write_text(unit)
    checked = subprocess.run([program("systemd-analyze"), "verify", tmp_path / name], capture_output=True, text=True)
    assert (checked.returncode, name in checked.stderr) == (0, False), checked.stderr


def test_the_browser_refuses_inline_code_and_the_tests_notice(live_server, violations, request):
    page = request.getfixturevalue("new_phone")()  # after the database, which cannot be set up in Playwright's loop
    page.goto(f"{live_server.url}/login/")
    with page.expect_console_message():
        page.evaluate("""document.body.innerHTML = '<p style="display: none">示例</p>'""")
    assert page.locator("p").is_visible()
    assert violations
    violations.clear()
