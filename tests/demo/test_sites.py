import re
import socket
from collections.abc import Iterator
from datetime import date, datetime
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser
from zoneinfo import ZoneInfo

import pytest

from shisui.demo.sites import SampleSite, sample_sites

BUREAU, TECHNIQUES, NEWSPAPER = "示例县农业农村局", "示例农技网", "示例日报"

Crawl = dict[str, dict[str, str | None]]


def fetch(site: SampleSite, path: str) -> str | None:
    """The page's text, or None when it is not found."""
    connection = HTTPConnection(urlsplit(site.url).netloc, timeout=5)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        body = response.read()
    finally:
        connection.close()
    assert response.status in (200, 404)
    return body.decode("gbk" if site.name == TECHNIQUES else "utf-8") if response.status == 200 else None


def follow_links(site: SampleSite) -> dict[str, str | None]:
    pages: dict[str, str | None] = {}
    waiting = ["/"]
    while waiting:
        path = waiting.pop()
        if path not in pages:
            pages[path] = fetch(site, path)
            waiting += re.findall(r'href="(/[^"]*)"', pages[path] or "")
    return pages


@pytest.fixture(scope="module")
def sites() -> Iterator[dict[str, SampleSite]]:
    with sample_sites() as served:
        yield {site.name: site for site in served}


@pytest.fixture(scope="module")
def crawl(sites: dict[str, SampleSite]) -> Crawl:
    return {name: follow_links(site) for name, site in sites.items()}


def test_every_article_is_reached_by_links_from_the_home_page(crawl: Crawl) -> None:
    counts = {name: sum(bool(re.search(r"\d{3}\.\w+$", path)) for path in pages) for name, pages in crawl.items()}
    assert counts == {BUREAU: 17, TECHNIQUES: 19, NEWSPAPER: 18}


def test_every_page_says_that_it_is_sample_data(crawl: Crawl) -> None:
    assert all("示例数据" in page for pages in crawl.values() for page in pages.values() if page is not None)


def test_exactly_one_link_is_broken(crawl: Crawl) -> None:
    assert [path for pages in crawl.values() for path, page in pages.items() if page is None] == ["/bbs/index.htm"]


def test_robots_txt_forbids_one_linked_page(sites: dict[str, SampleSite], crawl: Crawl) -> None:
    robots = RobotFileParser()
    robots.parse((fetch(sites[BUREAU], "/robots.txt") or "").splitlines())
    assert [path for path in crawl[BUREAU] if not robots.can_fetch("shisui", path)] == ["/internal/office.html"]


def test_the_old_site_is_labelled_gb2312_but_needs_gbk(crawl: Crawl) -> None:
    page = crawl[TECHNIQUES]["/liangcai/"] or ""
    assert "charset=gb2312" in page
    assert "藠头" in page


def test_articles_are_dated_in_the_last_two_months(crawl: Crawl) -> None:
    today = datetime.now(ZoneInfo("Asia/Shanghai")).date()
    days = re.findall(r'name="PubDate" content="([^"]+)"', "".join(page or "" for page in crawl[BUREAU].values()))
    assert days
    assert all(0 <= (today - date.fromisoformat(day)).days <= 60 for day in days)


def test_the_subsidy_list_is_a_table_of_personal_numbers(crawl: Crawl) -> None:
    row = r"<td>农户甲</td><td>\d{17}[\dX]</td><td>\d{19}</td><td>1\d{10}</td>"
    assert any(re.search(row, page or "") for page in crawl[BUREAU].values())


def test_leaving_the_context_closes_the_ports() -> None:
    with sample_sites() as served:
        ports = [int(urlsplit(site.url).netloc.partition(":")[2]) for site in served]
    for port in ports:
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port), timeout=5)
