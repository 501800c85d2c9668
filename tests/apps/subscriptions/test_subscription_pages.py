import html
import re
from xml.etree import ElementTree

import pytest
from django.urls import reverse

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.reviewing import take_down
from shisui.apps.prices.models import Series
from shisui.apps.search.indexing import index_pending
from shisui.apps.subscriptions import managing
from shisui.apps.subscriptions.models import Subscription
from tests.apps.prices.samples import quote, store
from tests.apps.subscriptions.samples import filling, publish, work
from tests.support.documents import add_source
from tests.support.people import person

ATOM = "{http://www.w3.org/2005/Atom}"


def address(response, start):
    return html.unescape(re.search(rf'"({re.escape(start)}[^"]*)"', response.text)[1])


def entries(response, part="title"):
    return [each.findtext(ATOM + part) for each in ElementTree.fromstring(response.content).iter(ATOM + "entry")]


@pytest.mark.parametrize(
    ("page", "terms", "rhythm"),
    [
        ("/search?q=yumi&region=37&since=7&sort=newest", {"q": "玉米", "region": "37"}, "at_once"),
        (lambda: reverse("class", args=["蔬菜"]), {"commodity": "蔬菜"}, "daily"),
    ],
)
def test_one_tap_subscribes_to_what_the_page_shows(client_as, member, page, terms, rhythm):
    publish("玉米丰收")
    index_pending()
    client = client_as(member)
    action = address(client.get(page() if callable(page) else page), "/subscriptions/search/")
    for _ in range(2):
        assert client.post(action, follow=True).status_code == 200
    assert list(Subscription.objects.values_list("terms", "rhythm")) == [(terms, rhythm)]


def test_a_visitor_signs_in_and_confirms(client_as, member):
    link = address(client_as(None).get("/search?q=玉米"), "/subscriptions/search/")
    assert "next=" in client_as(None).get(link).url
    assert "玉米" in client_as(member).get(link).text
    assert not Subscription.objects.exists()


def test_a_hidden_source_does_not_give_its_name(client_as, member):
    source = add_source(name="示例内部", visibility="internal")
    for path in ("/subscriptions/search/", "/search.atom"):
        for value in (source.pk, "x\0"):
            assert "示例内部" not in client_as(member).get(path, {"source": value}).text


def test_settings_pause_and_removal(client_as, member):
    client, subscription = client_as(member), managing.follow_search(member, {"q": "玉米"}, "weekly")
    path = subscription.get_absolute_url()
    publish("玉米丰收")
    assert work() == []
    client.post(path, {"name": "示例", "rhythm": "at_once"})
    assert "示例" in work()[0].title
    client.post(path, {"action": "pause"})
    assert Subscription.objects.get().is_paused
    assert client_as(person("farmer")).post(path, {"action": "remove"}).status_code == 404
    client.post(path, {"action": "remove"})
    assert not Subscription.objects.exists()


def test_price_pages_offer_an_alert(client_as, member):
    store(quote(2.0))
    client, series = client_as(member), Series.objects.get()
    for page in (series.get_absolute_url(), "/prices/product/?product=番茄"):
        form = client.get(page).text.partition('action="/subscriptions/price/"')[2].partition("</form>")[0]
        fields = dict(re.findall(r'<input[^>]* name="(\w+)"[^>]* value="([^"]*)"', form))
        assert client.post("/subscriptions/price/", fields | {"direction": "above"}).status_code == 302
    store(quote(2.1))
    assert work()[0].body.count("2.10 元/斤") == 2


def test_the_api_lists_adds_and_removes(client_as, member, monkeypatch):
    store(quote(2.0))
    client, price = client_as(member), {"product": "西红柿", "direction": "below", "amount": 3, "unit": "元/公斤"}

    def add(**body):
        return client.post("/api/subscriptions", body, content_type="application/json")

    for wrong in ({"unit": "元/箱"}, {"amount": -1}, {"product": "无此物"}, {"series": 99}):
        assert add(price=price | wrong).status_code == 422
    for wrong in ({}, {"search": {"q": "？"}}, {"search": {"query": "玉米"}}, {"search": {}, "channels": [99]}):
        assert add(**wrong).status_code == 422
    assert add(price=price).json()["terms"]["product"] == "番茄"
    number = add(search={"q": "玉米"}, rhythm="weekly").json()["id"]
    monkeypatch.setattr(managing, "MAX_A_PERSON", 2)
    assert add(search={"q": "小麦"}).status_code == 422
    assert client.delete(f"/api/subscriptions/{number}").status_code == 204
    assert [each["kind"] for each in client.get("/api/subscriptions").json()] == ["price"]


def test_a_feed_has_public_matches_newest_first_even_for_an_editor(client_as):
    publish("玉米价格<b>\x0b&", days_old=1)
    publish("苞米价格", filling(1), add_source(full_text=True, keep_all=True))
    publish("白菜价格")
    publish("玉米价格内参", source=add_source(visibility="internal", keep_all=True))
    index_pending()
    client = client_as("editor")
    response = client.get(address(client.get("/search?q=玉米 价格"), "/search.atom"))
    assert entries(response) == ["苞米价格", "玉米价格<b> &"]
    whole, excerpt = entries(response, "summary")
    assert filling(1) in whole
    assert excerpt.endswith("…</p>")


def test_a_feed_is_sent_again_only_when_it_has_changed(client_as):
    publish("玉米丰收")
    index_pending()
    client = client_as(None)
    for count in (1, 0):
        first = client.get("/search.atom?q=玉米")
        assert len(entries(first)) == count
        asking = {"If-None-Match": first["ETag"]}
        assert client.get("/search.atom?q=玉米", headers=asking).status_code == 304
        take_down(Document.objects.all())
        assert client.get("/search.atom?q=玉米", headers=asking).status_code == (200 if count else 304)
