import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

import shisui
from shisui.engine.errors import InputError
from shisui.site.edge import environment
from shisui.site.edge.policy import POLICY
from tests.site.routes import OWNED, PAGES, arguments

INLINE = re.compile(r"<style|\s(?:style|on[a-z]+)=|<script(?![^>]*\ssrc=)|javascript:|\ssrc=\"(?:https?:|//|data:)")


def test_every_kind_of_response_has_the_policy(db, client):
    responses = [client.get(path) for path in ("/", "/static/site/icon.svg", "/missing", "/desk/", "/api/documents")]
    responses.append(client.get("/", headers={"Host": "example.org"}))
    assert [each.status_code for each in responses] == [200, 200, 404, 302, 200, 400]
    assert {each["Content-Security-Policy"] for each in responses} == {POLICY}
    assert "请核对网址" in responses[-1].text


def test_no_template_or_picture_has_inline_code():
    root = Path(shisui.__file__).parent
    files = [file for part in ("apps", "site") for kind in ("html", "svg") for file in root.glob(f"{part}/**/*.{kind}")]
    assert len(files) > 100
    assert [file for file in files if INLINE.search(file.read_text(encoding="utf-8"))] == []


def test_no_rendered_page_has_inline_code(client_as):
    sample, client = arguments(), client_as("administrator")
    for name, (_, *needs) in (PAGES | OWNED).items():
        response = client.get(reverse(name, args=[sample[need] for need in needs]))
        if "html" in response.get("Content-Type", ""):
            assert not LexborHTMLParser(response.content).css("style, [style], script:not([src])"), name


def test_djangos_deployment_checks_pass_for_an_https_address(tmp_path):
    variables = {"SHISUI_DATA": str(tmp_path), "SHISUI_URL": "https://nongye.example.cn"}
    command = [sys.executable, "-m", "django", "check", "--deploy", "--settings", "shisui.site.settings"]
    checked = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert checked.stdout.strip() == "System check identified no issues (0 silenced).", checked.stderr


def test_plain_http_works_by_default(db, client):
    response = client.get("/login/")
    assert (response.status_code, response.cookies["csrftoken"]["secure"]) == (200, "")
    assert "Strict-Transport-Security" not in response


@pytest.mark.parametrize(
    ("typed", "url"),
    [(" HTTPS://Example.CN:443/ ", "https://example.cn"), ("http://[::1]:8000", "http://[::1]:8000"), ("", "")],
)
def test_the_public_address_has_one_spelling(monkeypatch, typed, url):
    monkeypatch.setenv("SHISUI_URL", typed)
    assert environment.site_url() == url


@pytest.mark.parametrize(
    ("variable", "typed", "read"),
    [
        ("SHISUI_URL", "example.cn", environment.site_url),
        ("SHISUI_URL", "https://example.cn/centre", environment.site_url),
        ("SHISUI_URL", "https://me:hush@example.cn", environment.site_url),
        ("SHISUI_PROXIES", "*", environment.proxies),
        ("SHISUI_METRICS_TOKEN", "hush", environment.metrics_token),
        ("SHISUI_ACCESS_LOG", "maybe", lambda: environment.choice("SHISUI_ACCESS_LOG", "off", "on")),
    ],
)
def test_a_faulty_setting_is_named(monkeypatch, variable, typed, read):
    monkeypatch.setenv(variable, typed)
    with pytest.raises(InputError, match=variable) as refusal:
        read()
    assert "hush" not in str(refusal.value)
