import feedparser
import pytest
from django.core.exceptions import PermissionDenied

from shisui.apps.accounts.models import AuditEntry
from shisui.apps.search.notice_panel import notice_panel
from shisui.apps.search.subjects import subject_of
from shisui.apps.supervision.notices import Wording, publish

TITLE = "示例：玉米抽检通告"
PLACES = ["/notices/", "/notices/?q=玉米+AB12", "/api/notices?q=抽检", "/notices/feed.atom", "/search?q=玉米抽检"]


@pytest.fixture
def notice(inspector):
    return publish(inspector, Wording(TITLE, "批号ａｂ１２不合格。"))


@pytest.mark.parametrize("address", PLACES)
def test_a_notice_is_found_until_it_is_retracted(client_as, inspector, notice, address):
    assert TITLE in client_as(None).get(address, follow=True).text
    client_as(inspector).post(f"/notices/{notice.pk}/retract/", {"reason": "示例：复检合格"})
    assert TITLE not in client_as(None).get(address, follow=True).text


def test_a_retracted_notice_gives_only_its_reason(client_as, inspector, notice):
    client_as(inspector).post(f"/notices/{notice.pk}/retract/", {"reason": "示例：复检合格"})
    for address in (f"/notices/{notice.pk}/", f"/notices/{notice.pk}/versions/1/"):
        page = client_as(None).get(address)
        assert (page.status_code, "复检合格" in page.text, TITLE in page.text) == (410, True, False)
    assert client_as(None).get(f"/api/notices/{notice.pk}").status_code == 404
    assert TITLE in client_as(inspector).get("/notices/?retracted=1").text
    assert TITLE not in client_as(None).get("/notices/?retracted=1").text


def test_an_edit_keeps_the_old_wording_and_a_stale_one_is_refused(client_as, inspector, notice):
    client, sent = client_as(inspector), {"kind": "recall", "title": TITLE, "revision": 1}
    client.post(f"/notices/{notice.pk}/edit/", sent | {"body": "第二稿"})
    assert "过时的稿" in client.post(f"/notices/{notice.pk}/edit/", sent | {"body": "过时的稿"}).text

    visitor = client_as(None)
    assert visitor.get(f"/api/notices/{notice.pk}").json()["body"] == "第二稿"
    assert "不合格" in visitor.get(f"/notices/{notice.pk}/versions/1/").text
    assert TITLE not in visitor.get("/notices/?q=不合格").text
    assert AuditEntry.objects.filter(action="notice-edited").count() == 1


def test_text_stays_text_in_the_page_and_the_feed(client_as, inspector):
    sent = {"kind": "regulation", "title": "A & B\x0b", "body": "<script>x</script>\x0c示例"}
    assert "&lt;script&gt;" in client_as(inspector).post("/notices/new/", sent, follow=True).text
    feed = feedparser.parse(client_as(None).get("/notices/feed.atom").content)
    assert (feed.bozo, feed.version) == (False, "atom10")
    assert "&lt;script&gt;" in feed.entries[0].summary


def test_a_buyer_searching_for_a_product_meets_its_notice(notice):
    assert notice_panel(subject_of("哪里买玉米")).rows[0].title == TITLE
    assert notice_panel(subject_of("小麦")) is None


def test_only_inspectors_publish(farmer):
    with pytest.raises(PermissionDenied):
        publish(farmer, Wording("示例", "示例"))


@pytest.mark.parametrize("words", ["猪瘟疫苗", "猪瘟苗", "猪瘟活疫苗"])
def test_a_recall_is_found_under_any_name_of_its_product(client_as, inspector, words):
    publish(inspector, Wording("示例：召回一批猪瘟活疫苗", "请停止使用。"))
    assert "召回一批" in client_as(None).get("/notices/", {"q": words}).text
