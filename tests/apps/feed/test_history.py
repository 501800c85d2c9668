import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from shisui.apps.accounts import personal_data
from shisui.apps.feed import history, reading
from shisui.apps.feed.models import Act, Profile, Trace
from tests.support.documents import add_document
from tests.support.people import person
from tests.support.texts import PIGS, TOMATO, WHEAT


def traces():
    return list(Trace.objects.values_list("act", "document"))


@pytest.mark.embedded
@pytest.mark.django_db(transaction=True)
def test_an_article_opens_while_another_writer_holds_the_database_and_the_read_follows(browser, offered):
    wheat = add_document(WHEAT)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "收藏" in browser.get(wheat.get_absolute_url()).text
        assert traces() == []
    reading.waiting.join()
    assert traces() == [("read", wheat.pk)]
    assert offered("articles") == []


@pytest.mark.django_db(transaction=True)
def test_when_it_is_off_nothing_is_recorded_or_offered(browser):
    wheat = add_document(WHEAT)
    browser.post("/for-you/interests/", {"products": "小麦"})
    browser.get(wheat.get_absolute_url())
    browser.post(f"/for-you/articles/{wheat.pk}/", {"action": "refuse"})
    reading.waiting.join()
    assert traces() == []
    assert "推荐已关闭" in browser.get("/for-you/").text
    assert browser.get("/api/recommendations").json()["articles"] == []


def test_erasing_keeps_saved_articles_unless_asked_and_stops_reads_on_their_way(browser, farmer):
    wheat, before = add_document(WHEAT), timezone.now()
    history.note(farmer.pk, wheat.pk, Act.READ, before)
    history.save(farmer, wheat.pk)
    browser.post("/for-you/erase/")
    history.note(farmer.pk, wheat.pk, Act.READ, before)
    assert traces() == [("saved", wheat.pk)]
    assert WHEAT[0] in browser.get("/for-you/saved/").text
    history.save(person("member"), wheat.pk)
    browser.post("/for-you/erase/", {"saved_too": "on"})
    assert Trace.objects.get().person == person("member")


def test_history_is_bounded_but_nothing_saved_is_pushed_out(farmer, monkeypatch):
    monkeypatch.setattr(history, "MOST", dict.fromkeys(Act, 2))
    ids = [add_document(each).pk for each in (WHEAT, PIGS, TOMATO)]
    for number, days in zip(ids, (100, 95, 1), strict=True):
        history.note(farmer.pk, number, Act.READ, timezone.now() - timedelta(days))
    assert traces() == [("read", ids[2]), ("read", ids[1])]
    history.forget_old_reads()
    assert traces() == [("read", ids[2])]
    assert [history.save(farmer, number) for number in ids] == [True, True, False]


def test_it_is_exported_and_goes_with_the_account(state, farmer):
    state("苞米")
    history.save(farmer, add_document(WHEAT).pk)
    exported = personal_data.export_all(farmer)["recommendations"]
    assert (exported["products"], exported["history"][0]["title"]) == (["玉米"], WHEAT[0])
    personal_data.erase_all(farmer)
    assert (traces(), Profile.objects.count()) == ([], 0)


def test_a_button_leads_back_only_to_this_site(browser):
    wheat = add_document(WHEAT)
    path = f"/for-you/articles/{wheat.pk}/"
    assert browser.post(path, {"action": "save", "next": "/for-you/"}).url == "/for-you/"
    assert browser.post(path, {"action": "save", "next": "//example.invalid/"}).url == wheat.get_absolute_url()
    assert browser.post(path, {"action": "other"}).status_code == 400
