import json
import threading
from urllib.parse import unquote

import pytest
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils import timezone

from shisui.apps.federation import pacing, searching
from shisui.apps.federation.models import Service
from tests.support.commands import write_lines
from tests.support.documents import add_document, add_source
from tests.support.texts import PIGS, WHEAT
from tests.support.website import answer, redirect

A, B, C = (("小麦甲", "http://a.test/1"), ("小麦乙", "http://b.test/2"), ("小麦丙", "http://c.test/3"))
SECRET = "sample/key+123"


def titles(reply):
    return [hit["title"] for hit in reply["hits"]]


def test_results_are_merged_by_rank_and_labelled(partner, outside):
    partner("甲站", A, B)
    partner("乙站", C, ("另一个标题", "https://www.b.test/2?utm_source=x"), ("【广告】特效药", "http://d.test/"))
    labelled = [(hit["title"], hit["origins"]) for hit in outside("小麦")["hits"]]
    assert labelled == [(B[0], ["甲站", "乙站"]), (A[0], ["甲站"]), (C[0], ["乙站"])]
    assert searching.urls_for("小麦") == [B[1], A[1], C[1]]


def test_only_public_documents_hide_their_copies(partner, outside):
    public, internal = add_document(WHEAT), add_document(PIGS, add_source(visibility="internal"))
    partner("甲站", ("改过的标题", public.url), (WHEAT[0], "http://repost.test/"), (PIGS[0], internal.url))
    assert titles(outside("小麦 仔猪")) == [PIGS[0]]


def test_all_are_asked_at_once(partner, outside):
    everyone = threading.Barrier(3, timeout=3)
    for name in "甲乙丙":
        partner(name, page=lambda handler: (everyone.wait(), handler.reply("[]")))
    assert outside("小麦")["answered"] == list("甲乙丙")


def test_a_silent_service_is_named_and_rested_and_then_recovers(partner, outside, monkeypatch):
    partner("快站", A)
    outside("小麦")
    release = threading.Event()
    slow = partner("慢站", page=lambda handler: release.wait(30))
    with monkeypatch.context() as patch:
        patch.setattr(searching, "DEADLINE_SECONDS", 0.5)
        for _ in range(2):
            reply = outside("小麦")
            assert (titles(reply), reply["failed"], len(slow.requests)) == ([A[0]], ["慢站"], 1)
    release.set()
    slow.otherwise = "[]"
    Service.objects.update(rests_until=timezone.now())
    assert outside("小麦")["failed"] == []
    assert not Service.objects.exclude(fault="").exists()


def test_a_refused_query_does_not_rest_the_service(partner, outside):
    site = partner("甲站", page=answer(status=400))
    assert outside("小麦")["failed"] == outside("玉米")["failed"] == ["甲站"]
    assert len(site.requests) == 2


def test_replies_are_remembered_and_a_partner_has_its_limit(partner, outside):
    site = partner("甲站", A, requests_a_minute=2)
    assert [outside(typed)["busy"] for typed in ("小麦", "小麦", "玉米", "水稻", "小麦")] == [[], [], [], ["甲站"], []]
    assert len(site.requests) == 2


def test_one_visitor_cannot_use_up_everyones_turns(partner, outside, monkeypatch):
    monkeypatch.setattr(pacing, "QUERIES_A_PERSON_A_MINUTE", 1)
    partner("甲站", A)
    assert [outside("小麦")["busy"], outside("玉米")["busy"], outside("玉米", "farmer")["busy"]] == [[], ["甲站"], []]


def test_only_two_web_threads_wait_and_local_search_asks_nobody(partner, outside, client):
    site = partner("甲站", A)
    assert client.get("/search", {"q": "小麦"}).status_code == 200
    with pacing.waiting_threads, pacing.waiting_threads:
        assert outside("小麦")["busy"] == ["甲站"]
    assert site.requests == []


def test_a_limited_service_is_unknown_to_others_even_once_remembered(partner, outside, rf):
    partner("已购库", A, roles=["farmer"])
    assert titles(outside("小麦", "farmer")) == [A[0]]
    for role in (None, "editor"):
        assert outside("小麦", role) == {"hits": [], "answered": [], "failed": [], "busy": []}
    assert searching.urls_for("小麦") == []
    request = rf.get("/")
    request.user = AnonymousUser()
    assert not render_to_string("federation/panel.html", {"typed": "小麦", "request": request}).strip()
    partner("公开库")
    assert "/search/outside?q=a%26b" in render_to_string("federation/panel.html", {"typed": "a&b", "request": request})


def test_a_partners_words_stay_text(partner, client):
    partner("甲站", ("&lt;script&gt;go()&lt;/script&gt;小麦<img src=x onerror=go()>", "javascript:go()"))
    page = client.get("/search/outside", {"q": "小麦", "part": 1}).text
    assert "&lt;script&gt;go()&lt;/script&gt;<mark>小麦</mark>" in page
    assert not any(markup in page for markup in ("<script", "<img", "javascript:", "<html"))


def test_a_redirect_to_a_private_address_that_was_not_named_is_refused(partner, outside, website):
    partner("甲站", page=redirect(website.url))
    assert outside("小麦")["failed"] == ["甲站"]
    assert (Service.objects.get().fault, website.requests) == ("private_address", [])


def test_a_key_is_sent_and_kept_but_never_shown(submit, website, start_website, client_as, caplog):
    def echo(handler):
        handler.reply(json.dumps([{"title": f"{handler.path} {unquote(handler.path)}", "url": handler.path}]))

    website.otherwise = echo
    settings = {"address": website.url + "?q={query}&token={key}", "headers": "X-Key: {key}"}
    pages = [submit("/services/add/json/", **settings, secret=SECRET)]
    path = Service.objects.get().get_absolute_url()
    pages += [submit(path, **settings), submit(path, secret=SECRET)]
    pages += [client_as("administrator").get(each) for each in (path, "/services/", "/search/outside?q={key}")]
    assert [request.headers["X-Key"] for request in website.requests] == [SECRET] * 3
    assert website.paths[-1] == "/?q=%7Bkey%7D&token=sample%2Fkey%2B123"
    assert "123" not in unquote(pages[0].context["found"][0].title)
    assert not any(SECRET in unquote(text) for text in (caplog.text, *(page.text for page in pages)))
    other = start_website()
    assert "secret" in submit(path, address=other.url + "?q={query}&token={key}").context["form"].errors
    assert other.requests == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("address", "ftp://127.0.0.1/?q={query}"),
        ("address", "http://me:pass@127.0.0.1/?q={query}"),
        ("address", "{home}search"),
        ("address", "{home}?q={query}&api_key=123"),
        ("headers", "Authorization: Bearer 123"),
        ("headers", "no colon"),
        ("link_pattern", "javascript:{value}"),
    ],
)
def test_faulty_settings_are_refused(submit, website, name, value):
    fields = {"address": website.url + "?q={query}", name: value.replace("{home}", website.url)}
    assert list(submit("/services/add/json/", **fields).context["form"].errors) == [name]


def test_a_service_is_not_used_until_it_passes_its_test(submit, website, outside):
    website.otherwise = answer(status=403)
    assert "search.formats" in submit("/services/add/searxng/", address=website.url).text
    assert outside("小麦")["failed"] == []
    website.otherwise = json.dumps({"results": [{"title": A[0], "url": A[1], "publishedDate": "2026-03-05T00:00:00"}]})
    assert A[0] in submit(Service.objects.get().get_absolute_url(), address=website.url + "search?q=x").text
    assert outside("小麦")["hits"][0]["published"] == "2026-03-05"
    assert website.paths[-1] == "/search?q=%E5%B0%8F%E9%BA%A6&format=json"


def test_a_query_that_another_shisui_relayed_goes_no_further(partner, outside, client):
    site = partner("甲站", A)
    outside("小麦")
    assert client.get(
        "/api/federated-search?q=玉米", headers=site.requests[0].headers | {"Host": "localhost"}
    ).json() == {"hits": [], "answered": [], "failed": [], "busy": []}


def test_a_second_shisui_is_searched(shisui, submit, outside, tmp_path, monkeypatch):
    monkeypatch.setattr("shisui.apps.federation.managing.DEADLINE_SECONDS", 60)  # it starts cold
    shisui("import", "documents", write_lines(tmp_path / "sample.jsonl", [{"title": WHEAT[0], "text": WHEAT[1]}]))
    with shisui.serving("serve", "--processes", 1) as server:  # the one that adding the service warms up
        submit("/services/add/shisui/", address=server.url)
        [hit] = outside("赤霉病")["hits"]
    assert (hit["title"], hit["url"]) == (WHEAT[0], f"{server.url}/documents/1/")
