import json

import pytest

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import public_documents
from shisui.apps.collect.collecting import collect
from shisui.apps.collect.models import Fate, Link
from shisui.apps.federation.models import Service
from shisui.apps.sources.models import Source
from shisui.apps.sources.registering import website as add_website
from shisui.apps.watch.gathering.asking import ask_services
from shisui.apps.watch.gathering.crawling import state_of, topic_changed
from shisui.apps.watch.gathering.scanning import scan_pending
from shisui.apps.watch.gathering.shipped import shipped_topic
from shisui.apps.watch.models import Event, Hit, Topic
from shisui.engine.tables.writing import excel_bytes
from tests.support.texts import TOMATO, WHEAT
from tests.support.website import answer, article_page

pytestmark = pytest.mark.django_db(transaction=True)
FAKE = (
    "示例县查获一批假兽药",
    "执法人员在示例动物药业有限公司查获假兽药300箱，已立案调查。\n请养猪场户立即停止使用这批兽药，并保留包装和票据。",
)
HEADER = ["产品名称", "生产企业", "被抽样单位", "不合格项目", "结论"]
ROWS = [
    ["仔猪配合饲料", "示例甲饲料有限公司", "示例门市部13812345678", "粗蛋白质", "不合格"],
    ["蛋鸡配合饲料", "示例乙饲料有限公司", "示例经营部", "", "合格"],
]


def crawl(site, **options):
    collect([add_website(site.url, delay_seconds=0)], **options)
    scan_pending()


def define(topic, **fields):
    Topic.objects.filter(pk=topic.pk).update(**fields)
    topic_changed(topic)
    return topic


def run(topic):
    Source.objects.update(delay_seconds=0)
    collect([Source.objects.get(pk=topic.source_id)])
    scan_pending()


def assert_only_the_failed_row_is_held():
    hit = Hit.objects.get()
    assert (hit.stance, [row["product"] for row in hit.failures]) == ("incident", ["仔猪配合饲料"])
    assert "示例甲饲料有限公司" in hit.names["firms"]
    said = json.dumps([hit.names, hit.failures, hit.sentences], ensure_ascii=False)
    assert "示例乙" not in said
    assert "13812345678" not in said


@pytest.mark.parametrize("body", ["现将结果予以公布，详见附件。\n", "附件：", ""])
def test_the_failures_in_a_short_notices_attachment_are_an_incident(website, body):
    website.publish({"/notice": article_page(("2026年第3号通告", f'{body}<a href="/f.xlsx">结果表.xlsx</a>'))})
    website.pages["/f.xlsx"] = answer(excel_bytes(HEADER, ROWS), Content_Type="application/octet-stream")
    crawl(website)
    assert_only_the_failed_row_is_held()


def test_a_page_that_is_only_a_table_is_read(website):
    rows = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in (HEADER, *ROWS))
    website.publish({"/table": f"<html><body><table>{rows}</table></body></html>".encode("gbk")})
    crawl(website)
    assert_only_the_failed_row_is_held()


def test_the_cited_version_is_kept_when_a_site_softens_its_report(website):
    website.publish({"/a": article_page(FAKE)})
    crawl(website)
    cited = Hit.objects.get()
    website.pages["/a"] = article_page(
        ("示例县举办兽药知识培训", "养猪场户参加了兽药使用知识培训，学习了休药期规定。" * 3)
    )
    crawl(website, recheck=True)
    hit = Hit.objects.get()
    assert (hit.page, hit.stance, hit.sentences) == (cited.page, "incident", cited.sentences)
    assert (hit.later_page, hit.later_stance) == (hit.document.page, "routine")


def test_a_topics_pages_are_internal_until_a_public_source_has_them_and_count_once(website, client, client_as):
    website.publish({"/a": article_page(FAKE)})
    add_website(website.url)
    topic = define(shipped_topic(), start_pages=website.url)
    run(topic)
    document = Hit.objects.get().document
    assert (document.is_kept, state_of(topic).pages, state_of(topic).last_run.ending) == (True, 2, "finished")
    lists = ("/", "/search?q=兽药", "/api/search?q=兽药", "/api/documents", "/search.atom?q=兽药")
    for path in lists:
        response = client.get(path, follow=True)
        assert (response.status_code, "查获" in response.text) == (200, False)
    for path in (document.get_absolute_url(), f"/api/documents/{document.pk}"):
        assert client.get(path).status_code == 404
    client_as("administrator").post(
        f"/sources/{topic.source_id}/settings/", {"name": "专题", "visibility": "published"}
    )
    assert Source.objects.values_list("name", "visibility").get(pk=topic.source_id) == ("专题", "internal")

    crawl(website)
    assert (Hit.objects.get().document, Event.objects.get().hit_count) == (public_documents().get(), 1)
    assert (Hit.objects.get().page, Hit.objects.get().later_page) == (document.page, None)
    assert all("查获" in client.get(path, follow=True).text for path in lists)


def test_a_topic_reaches_no_private_site_that_is_not_a_source(website):
    topic = define(shipped_topic(), start_pages=website.url, examples=website.url + "a")
    run(topic)
    assert (set(Link.objects.values_list("fate", flat=True)), website.requests) == ({Fate.PRIVATE_ADDRESS}, [])


def test_example_pages_find_stored_documents_that_lack_the_keywords(website, start_website):
    kin = ("小麦赤霉病进入防治关键期", "眼下小麦陆续扬花，赤霉病防治要抢晴喷药，戊唑醇可兼治其他麦田病害。")
    website.publish({"/kin": article_page(kin), "/tomato": article_page(TOMATO)})
    website.pages["/example"] = article_page(WHEAT)
    crawl(website)
    topic = define(Topic.objects.create(name="麦病", keywords="条锈病"), examples=website.url + "example")
    scan_pending()
    run(topic)
    assert set(topic.hits.values_list("document__title", flat=True)) == {kin[0], WHEAT[0]}


def test_found_addresses_are_fetched_politely_once_the_topic_asks(website, start_website):
    service, unnamed = start_website(), start_website()
    found = [website.url + "a", website.url + "closed", unnamed.url]
    service.otherwise = json.dumps({"list": [{"title": f"第{n}条", "url": url} for n, url in enumerate(found)]})
    Service.objects.create(kind="json", name="示例搜索", address=service.url + "?q={query}", is_proven=True)
    website.pages |= {"/": "", "/a": article_page(FAKE), "/robots.txt": "User-agent: *\nDisallow: /closed"}
    add_website(website.url)
    topic = define(shipped_topic(), keywords="假兽药", start_pages=website.url)
    assert (ask_services(), service.requests) == (0, [])
    define(topic, asks_services=True)
    assert (ask_services(), ask_services(), len(service.paths)) == (3, 0, 1)
    run(topic)
    assert [Link.objects.get(url=url).fate for url in found] == [Fate.ARTICLE, Fate.ROBOTS, Fate.PRIVATE_ADDRESS]
    assert (Hit.objects.get().document, unnamed.requests) == (Document.objects.get(url=found[0]), [])
