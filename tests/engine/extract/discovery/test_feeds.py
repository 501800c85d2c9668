import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.engine.extract.discovery.feeds import MAX_ENTRIES, entries_of

RSS = "<rss version='2.0'><channel><link>/</link><item><title>{}</title><link>/a.html</link></item></channel></rss>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
def test_rss_is_read_whatever_encoding_it_declares(encoding):
    title = "全省小麦赤霉病防治工作会议召开"
    feed = '\n<?xml version="1.0" encoding="gb2312"?><!-- sample -->' + RSS.format(f"<![CDATA[<b>{title}</b>]]>")
    assert entries_of(feed.encode(encoding)) == [("/a.html", title)]


def test_atom_gives_the_page_and_not_the_enclosure():
    feed = b"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Rice</title>
        <link rel="enclosure" href="/a.mp3"/><link href="/a?x=1&amp;y=2"/></entry></feed>"""
    assert entries_of(feed) == [("/a?x=1&y=2", "Rice")]


def test_a_feed_with_no_entries_is_still_a_feed():
    assert entries_of(b"<rss><channel/></rss>") == []


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_sitemap_gives_pages_and_news_titles_but_no_images(pack):
    sitemap = """<urlset><url><loc> /a?x=1&region=2&amp;y=3 </loc><image:loc>/a.jpg</image:loc></url>
        <url><loc><![CDATA[/b]]></loc><news:title>玉米收购价格上涨</news:title></url></urlset>"""
    content = pack(sitemap.encode())
    assert entries_of(content) == [("/a?x=1&region=2&y=3", ""), ("/b", "玉米收购价格上涨")]


def test_a_sitemap_index_lists_feeds():
    index = gzip.compress(b"<sitemapindex><sitemap><loc>/1.xml</loc></sitemap></sitemapindex>")
    assert entries_of(index) == [("/1.xml", "")]


def test_a_sitemap_is_cut_at_the_limit():
    assert len(entries_of(b"<urlset>" + b"<url><loc>/a</loc></url>" * (MAX_ENTRIES + 1))) == MAX_ENTRIES


@pytest.mark.parametrize("body", [RSS.format("&e;"), "<urlset><url><loc>/&e;</loc></url></urlset>"])
def test_entities_are_not_expanded(body):
    entries = entries_of(f'<!DOCTYPE x [\n<!ENTITY e "expanded">\n]>\n{body}'.encode())
    assert len(entries) == 1
    assert "expanded" not in str(entries)


def test_json_rows_need_a_title_and_an_address():
    rows = [
        {"picUrl": "/a.jpg", "subTitle": "副题", "title": "<em>玉米</em>", "docPubUrl": "./t1.html"},
        {"title": "无"},
    ]
    assert entries_of(json.dumps({"data": {"list": rows}}).encode()) == [("./t1.html", "玉米")]


@pytest.mark.parametrize("other", [b"", b"<html><rss>", b'[{"name": "corn", "price": 2}]', b"\x1f\x8bcut", b"[" * 5000])
def test_anything_else_is_no_feed(other):
    assert entries_of(other) is None


PIECES = [
    "<item>",
    "</item>",
    "<link>",
    "</link>",
    "<title>",
    "<loc>",
    "<![CDATA[",
    "]]>",
    "&#xd800;",
    "&#99999999999;",
]


@given(st.sampled_from(["<rss>", "<feed>", "<urlset>"]), st.lists(st.sampled_from(PIECES) | st.text(max_size=4)))
def test_a_damaged_feed_gives_only_usable_entries(root, pieces):
    for href, title in entries_of((root + "".join(pieces)).encode()):
        assert href.encode()
        assert "\n" not in title
