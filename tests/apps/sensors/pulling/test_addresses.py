import os
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.pulling.poller import poll_here
from shisui.engine.errors import InputError
from shisui.engine.readings.pulling import copies, http, remotes
from tests.support.polling import append, lines, log, mapped, polled, values
from tests.support.website import answer, redirect

ACCOUNT = {"username": "logger", "secret": "sample-password"}


@pytest.fixture(params=["ftp", "sftp"])
def server(request):
    return request.getfixturevalue(request.param)


def served(website, content):
    """As a static file server does, with an ETag and ranges. Gives the sizes of the replies."""
    sent, tag = [], f'"{hash(content)}"'

    def page(handler):
        start = int(handler.headers.get("Range", "bytes=0-")[6:-1])
        status = 304 if handler.headers["If-None-Match"] == tag else 416 if start >= len(content) else 200
        body = content[start:] if status == 200 else b""
        sent.append(len(body))
        handler.reply(body, 206 if start and body else status, ETag=tag)

    website.pages["/log.csv"] = page
    return sent


def test_http_fetches_only_what_is_new(website, db):
    served(website, log(500))
    made = mapped("address", url=website.url + "log.csv", **ACCOUNT)
    assert polled(made) == values(500)
    sent = served(website, log(510))
    assert polled(made) == polled(made) == values(510)
    assert sent == [copies.OVERLAP_BYTES + len(lines(500, 510)), 0]
    assert website.requests[-1].headers["Authorization"].startswith("Basic ")
    for start, end in ((510, 1100), (1100, 1105)):  # replaced by a longer file, then by a shorter
        served(website, log(start, end))
        assert polled(made) == values(end)


def test_a_reply_made_on_request_is_whole_without_a_line_ending(website, db):
    website.pages["/now"] = log(300).strip()
    made = mapped("address", url=website.url + "now")
    assert polled(made) == values(300)
    website.pages["/now"] = log(305).strip()
    assert polled(made) == values(305)


def test_a_change_within_the_second_of_the_last_is_not_missed(website, db):
    def page(handler):
        status, body = (304, b"") if handler.headers["If-Modified-Since"] else (200, content)
        handler.reply(body, status, Last_Modified="Thu, 05 Mar 2026 00:00:00 GMT")

    website.pages["/log.csv"], content = page, log(5)
    made = mapped("address", url=website.url + "log.csv")
    polled(made)
    content = log(6)
    assert polled(made) == polled(made) == polled(made) == values(6)
    assert "If-Modified-Since" in website.requests[-1].headers


def test_http_faults_name_their_cause(website, start_website, db, monkeypatch):
    served(website, log(5))
    made, other = mapped("address", url=website.url + "log.csv"), start_website()
    monkeypatch.setattr(http, "MAX_REPLY_BYTES", 1000)
    for page, words in (
        (answer(status=401), "refused access"),
        (answer(status=404), "no such file"),
        (answer(status=500), "error 500"),
        (log(100), "over the limit"),
        (redirect(other.url), "private address"),
    ):
        website.pages["/log.csv"] = page
        assert words in poll_here(made)
    assert not other.requests


@pytest.mark.parametrize("scheme", ["http", "ftp", "sftp"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_address_needs_an_administrator(website, db, scheme, host):
    served(website, log(5))
    made = mapped("address", url=website.url + "log.csv")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"{scheme}://{host}:{listener.getsockname()[1]}/log.csv"
        DataSource.objects.update(options={"url": url}, is_trusted=False)
        assert "private address" in poll_here(made)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("path", ["鸡舍", "鸡舍/", "鸡舍/*.CSV", "鸡舍/三月?.csv", "鸡舍/三月1.csv"])
def test_a_servers_file_is_followed_as_it_grows_and_is_replaced(server, folder, path):
    (folder / "鸡舍").mkdir()
    file = folder / "鸡舍" / "三月1.csv"
    file.write_bytes(log(200))
    made = mapped("address", url=server.url + path, **ACCOUNT)
    assert polled(made) == values(200)
    append(file, lines(200, 205))
    assert polled(made) == values(205)
    file.write_bytes(log(205, 450))
    assert polled(made) == values(450)


def test_a_wrong_password_or_path_is_named(server, folder):
    with pytest.raises(InputError, match="refused access"):
        mapped("address", url=server.url, username="logger", secret="wrong")
    with pytest.raises(InputError, match="no such file or folder"):
        mapped("address", url=server.url + "missing/a.csv", **ACCOUNT)
    with pytest.raises(InputError, match="no file with such a name"):
        mapped("address", url=server.url + "*.csv", **ACCOUNT)


@pytest.mark.parametrize("lacks", ["nothing", "MLSD", "REST"])
def test_ftp_with_gbk_names_fetches_only_the_end(ftp, folder, lacks):
    ftp.handler.encoding = "latin-1"  # so that it sends these names as GBK bytes
    ftp.handler.proto_cmds.pop(lacks, None)
    file = folder / "鸡舍/温度.csv".encode("gbk").decode("latin-1")
    file.parent.mkdir()
    file.write_bytes(log(300))
    made = mapped("address", url=ftp.url + "鸡舍/温*.csv", **ACCOUNT)
    assert polled(made) == values(300)
    append(file, lines(300, 303))
    ftp.commands.clear()
    assert polled(made) == polled(made) == values(303)
    assert [command[0] for command in ftp.commands].count("RETR") == 1
    assert lacks == "REST" or ("REST", str(len(log(300)) - copies.OVERLAP_BYTES)) in ftp.commands
    assert made.imports.get().name == "温度.csv"


def test_ftp_ignores_the_passive_address_that_a_server_names(ftp, folder):
    ftp.handler.masquerade_address = "127.0.0.2"
    (folder / "a.csv").write_bytes(log(5))
    assert polled(mapped("address", url=ftp.url, **ACCOUNT)) == values(5)


def test_a_file_over_the_limit_holds_up_no_other(server, folder, monkeypatch):
    monkeypatch.setattr(copies, "MAX_FILE_BYTES", 1000)
    (folder / "a.csv").write_bytes(log(5, 100))
    os.utime(folder / "a.csv", (0, 1e9))
    (folder / "b.csv").write_bytes(log(5))
    made = mapped("address", url=server.url, **ACCOUNT)
    assert polled(made) == polled(made) == values(5)
    assert "over the limit" in made.imports.get(name="a.csv").faults[0][1]


@pytest.mark.parametrize("scheme", ["ftp", "sftp"])
def test_a_silent_server_is_given_up(db, scheme, monkeypatch):
    monkeypatch.setattr(remotes, "VISIT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(InputError, match="hung up"):
        mapped("address", url=f"{scheme}://127.0.0.1:{listener.getsockname()[1]}/")


def test_a_changed_host_key_is_refused_before_the_password_is_sent(sftp, folder):
    (folder / "a.csv").write_bytes(log(5))
    made = mapped("address", url=sftp.url, **ACCOUNT)
    assert DataSource.objects.get().options["host_key"] == sftp.key.fingerprint
    sftp.key = sftp.key.generate()
    assert sftp.key.fingerprint in poll_here(made)
    assert sftp.offered == ["sample-password"]


@pytest.mark.parametrize("typed", ["file:///a.csv", "ftp://me:pw@example.com/", "ftp://example.com/a%0d%0aDELE", "a"])
def test_an_unusable_address_is_refused(typed):
    with pytest.raises(InputError):
        remotes.parse_remote(typed)


@given(st.sampled_from(["ftp://", "SFTP://", "http://"]), st.text("a1.:/@[]%*?# \n鸡", max_size=12))
def test_an_accepted_address_has_a_server(scheme, rest):
    try:
        remote = remotes.Remote(remotes.parse_remote(scheme + rest))
    except InputError:
        return
    assert all(remote.server)
