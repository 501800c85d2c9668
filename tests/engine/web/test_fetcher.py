import gzip
import time
from itertools import pairwise

import pytest

from shisui.engine.errors import InputError
from shisui.engine.web.client import redirected
from shisui.engine.web.fetcher import Fetcher, download
from shisui.engine.web.replies import MAX_REPLY_BYTES, Failure, FetchError, Request
from tests.support.website import answer, redirect


@pytest.fixture
def fetcher(website):
    with Fetcher() as fetcher:
        fetcher.trust(website.url)
        yield fetcher


def outcome(fetcher, url, delay=0):
    try:
        return fetcher.fetch(Request(url), delay).result().status
    except FetchError as error:
        return error.failure


def gaps(website):
    return [later.at - earlier.at for earlier, later in pairwise(website.requests)]


def test_robots_rules_with_a_bom_and_wildcards_are_read_under_our_own_name(website, fetcher):
    website.otherwise = "page"
    website.pages["/robots.txt"] = "\ufeffUser-agent: shisui\nDisallow: /*.php$\n\nUser-agent: *\nDisallow: /\n"
    assert outcome(fetcher, website.url + "a.php") == Failure.ROBOTS
    assert outcome(fetcher, website.url + "a.php?id=1") == 200
    assert website.paths == ["/a.php?id=1"]
    assert website.requests[0].headers["User-Agent"].startswith("Shisui/")


@pytest.mark.parametrize(("status", "expected"), [(404, 200), (403, 200), (500, Failure.ROBOTS_UNAVAILABLE)])
def test_a_missing_robots_file_allows_all_and_a_failing_one_nothing(website, fetcher, status, expected):
    website.pages.update({"/robots.txt": answer(status=status), "/": "page"})
    assert outcome(fetcher, website.url) == expected


@pytest.mark.parametrize(("robots", "delay"), [("#", 0.2), ("User-agent: *\nCrawl-delay: 0.2", 0)])
def test_requests_to_a_host_are_spaced_out(website, fetcher, robots, delay):
    website.pages["/robots.txt"] = robots
    for fetch in [fetcher.fetch(Request(f"{website.url}{n}"), delay) for n in range(3)]:
        fetch.result()
    assert min(gaps(website)) >= 0.2


def test_a_busy_site_is_asked_again_after_the_wait_it_names(website, fetcher):
    replies = [answer("page"), answer(status=429, Retry_After="1")]
    website.pages["/"] = lambda handler: replies.pop()(handler)
    assert outcome(fetcher, website.url) == 200
    assert gaps(website)[-1] >= 1


def test_a_gzip_bomb_and_an_endless_body_are_given_up(website, fetcher):
    def endless(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        for _ in range(1000):
            handler.wfile.write(b"x" * 100_000)

    bomb = answer(gzip.compress(b"0" * (MAX_REPLY_BYTES * 3)), Content_Encoding="gzip")
    website.pages.update({"/bomb": bomb, "/endless": endless})
    assert outcome(fetcher, website.url + "bomb") == outcome(fetcher, website.url + "endless") == Failure.TOO_LARGE


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_host_that_nobody_named_is_never_contacted(start_website, fetcher, host):
    other = start_website()
    assert outcome(fetcher, f"http://{host}:{other.server_port}/") == Failure.PRIVATE_ADDRESS
    assert other.requests == []


@pytest.mark.parametrize("path", ["/robots.txt", "/"])
def test_a_redirect_never_reaches_another_private_host(website, start_website, path):
    other = start_website()
    website.pages[path] = redirect(other.url)
    with pytest.raises(InputError, match="private address"):
        download(Request(website.url))
    assert other.requests == []


def test_download_follows_a_redirect_on_the_named_host(website):
    website.pages.update({"/": redirect("/b"), "/b": "there"})
    assert download(Request(website.url)).content == b"there"


def test_a_proxy_carries_the_request_but_not_to_a_private_host_that_nobody_named(website, start_website, fetcher):
    proxy, other = start_website(), start_website()
    proxy.otherwise = "through the proxy"
    assert fetcher.fetch(Request(website.url, proxy=proxy.url), 0).result().content == b"through the proxy"
    with pytest.raises(FetchError, match="private address"):
        fetcher.fetch(Request(other.url, proxy=proxy.url), 0).result()
    assert [request.path for request in proxy.requests] == [website.url + "robots.txt", website.url]


def test_nothing_is_sent_while_paused(website, fetcher):
    fetcher.pause_at(time.monotonic())
    reply = fetcher.fetch(Request(website.url), 0)
    time.sleep(0.3)
    assert website.requests == []
    fetcher.pause_at(time.monotonic() + 60)
    assert reply.result().status == 404


@pytest.mark.parametrize(
    ("first", "second", "follow"),
    [
        ("http://a.example/", "https://www.a.example/", True),
        ("https://a.example/", "https://a.example/b", True),
        ("https://a.example/", "http://a.example/", False),
        ("https://a.example/", "https://b.example/", False),
    ],
)
def test_headers_follow_a_redirect_only_where_they_stay_private(first, second, follow):
    assert bool(redirected(Request(first, headers={"Cookie": "sample"}), second).headers) is follow
