import json
from urllib.parse import parse_qs

import pytest

from shisui.apps.catalog.models import Status
from shisui.apps.catalog.visibility import kept_documents
from shisui.apps.collect.collecting import collect
from shisui.apps.collect.models import Ending, Fate, Link
from shisui.apps.collect.scope import Scope
from shisui.apps.prices.models import Price
from shisui.apps.search.searching import Search
from shisui.apps.sources.models import Source
from shisui.apps.sources.registering import website as register
from shisui.engine.tables.writing import excel_bytes
from tests.support.texts import PIGS, TOMATO, WHEAT
from tests.support.website import answer, article_page, list_page


def titles():
    return {document.title for document in kept_documents()}


def test_a_feeds_entries_are_read_but_their_links_are_not_followed(crawl, website):
    item = f"<item><title>{WHEAT[0]}</title><link>{website.url}wheat</link></item>"
    website.pages["/rss"] = answer(f'<rss version="2.0"><channel>{item}</channel></rss>', Content_Type="text/xml")
    website.pages["/wheat"] = article_page(WHEAT, "/elsewhere")
    crawl(website.url + "rss")
    assert (titles(), website.paths) == ({WHEAT[0]}, ["/rss", "/wheat"])


def test_a_sitemap_index_leads_through_its_sitemaps(crawl, website):
    space = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    website.pages["/index.xml"] = (
        f"<sitemapindex {space}><sitemap><loc>{website.url}a.xml</loc></sitemap></sitemapindex>"
    )
    website.pages["/a.xml"] = f"<urlset {space}><url><loc>{website.url}pigs</loc></url></urlset>"
    website.pages["/pigs"] = article_page(PIGS)
    crawl(website.url + "index.xml")
    assert titles() == {PIGS[0]}


def test_a_posted_interface_is_paged_to_its_end_and_later_only_while_it_has_news(crawl, website):
    days = [f"2026-03-{day:02}" for day in (5, 4, 3)]

    def reply(handler):
        page = int(parse_qs(handler.body.decode())["current"][0])
        rows = [
            {"prodName": name, "avgPrice": "2.5", "unitInfo": "斤", "pubDate": day}
            for day in days[page - 1 : page]
            for name in ("黄瓜", "茄子", "土豆")
        ]
        handler.reply(json.dumps({"list": rows}), Content_Type="application/json")

    website.pages["/data"] = reply
    settings = {"request_body": "current={page}", "headers": "X-Key: sample", "market": "示例市场"}
    assert crawl(website.url + "data", **settings).ending == Ending.FINISHED
    assert (Price.objects.count(), len(website.paths)) == (9, 4)
    assert website.requests[-1].headers["X-Key"] == "sample"
    days.insert(0, "2026-03-06")
    crawl(website.url + "data", **settings)
    assert (Price.objects.count(), len(website.paths)) == (12, 6)


def test_numbered_pages_end_when_the_site_repeats_its_last(crawl, website):
    website.pages.update({"/list?p=1": list_page("/a", "/x"), "/a": article_page(WHEAT), "/b": article_page(PIGS)})
    website.pages.update({f"/list?p={n}": list_page("/b", "/x") for n in range(2, 20)})
    crawl(website.url + "list?p=%7Bpage%7D")
    assert (titles(), [path for path in website.paths if "list" in path][-1]) == ({WHEAT[0], PIGS[0]}, "/list?p=3")


def test_a_pager_written_by_a_script_is_followed(crawl, website):
    website.pages["/news/index.htm"] = list_page("/a", "/x") + '<script>createPageHTML(2, 0, "index", "htm");</script>'
    website.pages.update({"/news/index_1.htm": list_page("/b", "/x"), "/b": article_page(PIGS)})
    crawl(website.url + "news/index.htm")
    assert titles() == {PIGS[0]}


@pytest.mark.parametrize("has_pager", [True, False])
def test_a_split_article_is_one_document_with_no_other_glued_on(crawl, website, has_pager):
    first, second = WHEAT[1].split("\n")
    pager = '<div><a href="t1.html">1</a> <a href="t1_1.html">2</a> <a href="t1_1.html">下一页</a></div>'
    neighbour = '<a href="t2.html">下一篇</a>'
    ending = pager * has_pager + neighbour
    website.publish(
        {
            "/t1_1.html": article_page((WHEAT[0], second)) + ending,
            "/t1.html": article_page((WHEAT[0], first)) + pager + neighbour,
            "/t2.html": article_page(PIGS),
        }
    )
    if not has_pager:  # with nothing to show that it is a later part, it must be reached through the first
        website.pages["/"] = list_page("/t1.html", "/t2.html")
    crawl(website.url)
    assert {(document.title, document.text) for document in kept_documents()} == {WHEAT, PIGS}
    assert Link.objects.get(url=website.url + "t1_1.html").fate == Fate.JOINED


def test_an_attachment_is_searched_under_its_notice(crawl, website):
    notice = article_page(("关于公布抽查结果的通告", '现将结果予以公布，详见附件。\n<a href="/f.xlsx">结果表.xlsx</a>'))
    rows = [["仔猪配合饲料", "粗蛋白质"], ["蛋鸡浓缩饲料", "黄曲霉毒素"], ["兽药恩诺沙星注射液", "含量"]]
    website.publish({"/notice": notice, "/x": None})
    website.pages["/f.xlsx"] = answer(excel_bytes(["产品", "项目"], rows), Content_Type="application/octet-stream")
    crawl(website.url)
    [hit] = Search("黄曲霉毒素").results(10).hits
    assert (hit.document.url, str(hit.document.attachments.get())) == (website.url + "notice", "结果表.xlsx")


def test_address_rules_and_depth_limit_the_crawl(crawl, website):
    website.publish({"/news/a": article_page(WHEAT, "/news/deep"), "/news/bbs?x": None, "/other": None})
    run = crawl(website.url, include="/news/", exclude="*bbs?x", max_depth=1)
    assert (website.paths, run.outcomes["excluded"], run.outcomes["too_far"]) == (["/", "/news/a"], 2, 1)


def test_a_topic_keeps_only_what_resembles_its_examples_and_roams_to_no_private_site(crawl, website, start_website):
    other = start_website()
    kin = ("小麦赤霉病进入防治关键期", "眼下小麦陆续扬花，赤霉病防治要抢晴喷药，戊唑醇可兼治其他麦田病害。")
    website.publish({"/kin": article_page(kin), "/tomato": article_page(TOMATO), other.url: None})
    website.pages["/example"] = article_page(WHEAT)
    run = crawl(website.url, kind="topic", visibility="review", examples=website.url + "example")
    assert (titles(), run.outcomes[Status.OTHER_TOPIC]) == ({WHEAT[0], kin[0]}, 1)
    assert (Link.objects.get(url=other.url).fate, other.requests) == (Fate.PRIVATE_ADDRESS, [])


def test_a_page_that_only_looks_like_a_later_part_is_kept(crawl, website):
    pager = '<div><a href="t1_2.html">下一页</a></div>'
    website.publish({"/t1_1.html": article_page(WHEAT) + pager, "/x": None})
    crawl(website.url)
    assert titles() == {WHEAT[0]}


def test_a_feed_cannot_reach_a_private_site_that_only_another_source_names(transactional_db, website, start_website):
    intranet = start_website()
    intranet.pages.update({"/": list_page("/a", "/b"), "/secret": article_page(WHEAT)})
    item = f"<item><title>{WHEAT[0]}</title><link>{intranet.url}secret</link></item>"
    website.pages["/rss"] = f'<rss version="2.0"><channel>{item}</channel></rss>'
    collect([register(url, delay_seconds=0) for url in (intranet.url, website.url + "rss")])
    assert Link.objects.get(url=intranet.url + "secret").fate == Fate.PRIVATE_ADDRESS
    assert "/secret" not in intranet.paths


def test_a_sources_headers_are_not_sent_to_its_plain_http_links():
    scope = Scope(Source(url="https://a.example/", headers="Cookie: sample"))
    assert scope.request_for(Link(url="https://a.example/1", validator="")).headers == {"Cookie": "sample"}
    assert scope.request_for(Link(url="http://a.example/1", validator="")).headers == {}
