from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.sources.models import Source
from shisui.apps.supervision.models import Notice
from shisui.apps.watch.models import Event
from tests.apps.prices.samples import quote, store
from tests.support.documents import add_document, add_source
from tests.support.market import approved_listing, pending_listing
from tests.support.texts import PIGS, TOMATO, WHEAT

RUST = (
    "小麦条锈病进入防治关键期",
    "当前小麦条锈病在部分麦田见病，农技人员建议带药侦查，发现一点控制一片，可用三唑酮喷雾。",
)
LONG = (WHEAT[0], WHEAT[1] + RUST[1])  # enough to tell a repost by


def mark(browser, document, action):
    return browser.post(f"/for-you/articles/{document.pk}/", {"action": action})


def test_it_works_with_nothing_stated_and_nothing_stored(browser):
    assert "设置关注" in browser.get("/for-you/").text


def test_a_newcomer_gets_the_newest_of_everything(offered):
    wheat, listing = add_document(WHEAT), approved_listing()
    store(quote())
    assert offered("articles") == [(wheat, "最新发布")]
    assert offered("listings") == [(listing, "市场新上架")]
    assert [latest.series.name for latest, _ in offered("prices")] == ["番茄"]


def test_stated_products_come_first_and_say_why(state, offered):
    pigs, _, tomato = map(add_document, (PIGS, WHEAT, TOMATO))
    state("养猪")
    assert offered("articles")[0] == (pigs, "您关注了生猪")
    state(classes=["蔬菜"])
    assert offered("articles")[0] == (tomato, "您关注了蔬菜")
    state("单干整枝")
    assert offered("articles")[0] == (tomato, "您关注了单干整枝")


def test_reposts_appear_once_and_a_refusal_covers_them_all(state, offered, browser):
    first, copy = add_document(LONG), add_document(LONG)
    state("小麦")
    assert [document for document, _ in offered("articles")] == [first]
    mark(browser, copy, "refuse")
    assert offered("articles") == []
    mark(browser, copy, "restore")
    assert len(offered("articles")) == 1


def test_the_database_decides_what_is_public_even_for_staff(state, offered, browser, farmer):
    farmer.role = "administrator"
    farmer.save()
    dropped, hidden = add_document(WHEAT), add_document(PIGS)
    add_document(TOMATO, add_source(visibility="review"))
    store(quote(), source=hidden.source)
    state("小麦 生猪 番茄")
    mark(browser, dropped, "save")
    Document.objects.filter(pk=dropped.pk).update(status="rejected")  # the index is not told
    Source.objects.filter(pk=hidden.source_id).update(visibility="internal")
    assert offered("articles") == offered("prices") == []
    assert WHEAT[0] not in browser.get("/for-you/saved/").text
    assert mark(browser, hidden, "save").status_code == 404


def test_saving_raises_a_product_and_refusing_lowers_it(offered, browser):
    wheat, rust, _ = map(add_document, (WHEAT, RUST, TOMATO))
    mark(browser, wheat, "save")
    assert offered("articles")[0] == (rust, "您看过或收藏过小麦的文章")
    mark(browser, wheat, "unsave")
    mark(browser, wheat, "refuse")
    add_document(PIGS, published=rust.published_at.date().replace(day=1))
    assert offered("articles")[-1][0] == rust


def test_neighbours_of_a_saved_article_are_offered_while_it_is_public(offered, browser, monkeypatch):
    pigs, wheat, _ = map(add_document, (PIGS, WHEAT, TOMATO))
    monkeypatch.setattr("shisui.apps.feed.offers.related_documents", lambda number, _: [pigs.pk])
    mark(browser, wheat, "save")
    assert offered("articles")[0] == (pigs, f"与您收藏的“{WHEAT[0]}”相近")
    Document.objects.filter(pk=wheat.pk).update(status="rejected")
    assert WHEAT[0] not in browser.get("/for-you/").text


def test_prices_nearby_come_first_unless_they_are_old(state, offered):
    places = {"河南郑州": 0, "山东济南": 1, "山东寿光": 2, "山东潍坊": 90}
    store(*(quote(1.2, ago, product="玉米", market="", region=place) for place, ago in places.items()), quote())
    state("苞米", region="山东寿光")
    assert [(latest.series.region, "附近" in reason) for latest, reason in offered("prices")] == [
        ("山东寿光", True),
        ("山东济南", True),
        ("河南郑州", False),
    ]


def test_a_farmer_sees_feed_and_drugs_for_their_own_animals(state, offered):
    kinds = {"教槽料": "feed", "猪瘟疫苗": "vaccine", "阿莫西林可溶性粉": "drug", "蛋鸡浓缩料": "feed"}
    for title, kind in (kinds | {"肉鸡配合饲料": "feed", "鸡新城疫疫苗": "vaccine", "猪苓": "material"}).items():
        approved_listing(title=title, kind=kind)
    pending_listing(title="母猪料")
    approved_listing(title="仔猪料", suspended=True)
    state("养猪")
    assert {str(listing) for listing, _ in offered("listings")} == {"教槽料", "猪瘟疫苗", "阿莫西林可溶性粉"}
    state("蛋鸡")
    assert {str(listing) for listing, _ in offered("listings")} == {"蛋鸡浓缩料", "鸡新城疫疫苗", "阿莫西林可溶性粉"}


def test_warnings_are_chosen_and_shown_by_their_public_wording_only(state, offered, browser):
    now = timezone.now()
    inside = {"title": "内部：猪饲料", "severity": 3, "region": "370783", "first_at": now, "last_at": now}
    Notice.objects.create(title="示例：召回一批猪饲料", body="示例")
    Notice.objects.create(title="示例：寿光市检查通告", body="示例")
    Notice.objects.create(title="示例：已撤回的猪饲料公告", body="示例", retracted_at=now)
    Event.objects.create(**inside, public_title="示例草稿")
    Event.objects.create(**inside, state="released", released_at=now, public_title="示例警示")
    state("生猪", region="山东寿光")
    assert [(warning.title, reason) for warning, reason in offered("warnings")] == [
        ("示例：寿光市检查通告", "在您所在地区或附近"),
        ("示例：召回一批猪饲料", "您关注了生猪"),
        ("示例警示", "近期发布，请大家留意"),
    ]
    assert "内部" not in browser.get("/for-you/").text


def test_the_api_gives_the_same_things(state, browser):
    pigs, listing = add_document(PIGS), approved_listing()
    store(quote(7.5, product="生猪"))
    notice = Notice.objects.create(title="示例：猪饲料", body="示例")
    state("猪")
    found = browser.get("/api/recommendations").json()
    assert (found["articles"][0]["document"]["id"], found["articles"][0]["reason"]) == (pigs.pk, "您关注了生猪")
    assert (found["prices"][0]["price"], found["prices"][0]["unit"]) == (15, "元/公斤")
    assert (found["listings"][0]["id"], found["warnings"][0]["path"]) == (listing.pk, notice.get_absolute_url())


def test_queries_do_not_grow_with_rows(state, browser):
    state("猪 小麦 番茄")
    counts = []
    for article in (PIGS, WHEAT, TOMATO):
        add_document(article)
        approved_listing()
        store(quote(market=article[0]))
        browser.get("/for-you/")
        with CaptureQueriesContext(connection) as queries:
            browser.get("/for-you/")
        counts.append(len(queries))
    assert len(set(counts)) == 1
