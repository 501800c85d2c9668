import io
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.accounts import first_administrator
from shisui.site.edge.logs import ACCESS_LOGGER, DiscreetFormatter


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


@pytest.mark.parametrize(
    ("text", "secret", "kept"),
    [
        ("cannot reach postgresql://shisui:p@ss/hush@db.example/main", "hush", "db.example/main"),
        ("redis://:hush@127.0.0.1:6379 refused", "hush", "127.0.0.1:6379 refused"),
        ("GET http://example.org/send?k=hush&to=1 timed out", "hush", "/send?*** timed out"),
        ("https://example.org/hook/0a1b2c3d-0000-4000-8000-00000000hush: 500", "hush", "example.org/hook/"),
        ("host=db password=hush port=5", "hush", "port=5"),
        ("{'Authorization': 'Bearer hush', 'api_key': 'a hush'}", "hush", "Authorization"),
        ("无法发给13800138000：超时", "13800138000", "超时"),
        ("to +86 138-0013-8000 or hush@example.org", "0013", "***@example.org"),
        ("duplicate key\nDETAIL:  Key (name)=(hush) already exists.", "hush", "duplicate key"),
    ],
)
def test_secrets_are_left_out_of_messages_and_exceptions(log, text, secret, kept):
    error = RuntimeError("outer")
    error.__cause__ = OSError(text)
    logging.getLogger("shisui").error("Failed: %s", text, exc_info=error)
    assert (log().count(secret), log().count(kept)) == (0, 2)


@given(st.text() | st.text("\r\n\x1b\x85\u2028 ERROR"))
def test_no_text_starts_a_line_of_its_own(text):
    first, *rest = DiscreetFormatter().format(logging.makeLogRecord({"msg": text})).splitlines()
    assert all(line.isprintable() for line in (first, *rest))
    assert all(line.startswith("  | ") for line in rest)


def test_a_failed_request_is_named_by_its_route(db, client, log, monkeypatch):
    monkeypatch.setattr(first_administrator, "accepts", lambda token: 1 / 0)
    client.raise_request_exception = False
    assert client.get("/setup/hush/?q=hush").status_code == 500
    assert "GET setup failed" in log()
    assert "ZeroDivisionError" in log()
    assert "hush" not in log()


def test_nothing_that_a_visitor_types_is_logged(db, client, log, caplog):
    client.get("/")
    assert log() == ""
    caplog.set_level("INFO", ACCESS_LOGGER)
    client.get("/hush/?hush")
    client.generic("HUSH", "/setup/hush/")
    client.post("/login/?next=/hush", {"username": "hush", "password": "hush"}, headers={"User-Agent": "hush"})
    assert "hush" not in log().lower()
    assert "127.0.0.1 GET unmatched 404" in log()
    assert "127.0.0.1 POST login 200" in log()
