from contextlib import suppress
from datetime import datetime, timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from shisui.apps.accounts import personal_data
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.reviewing import keep, take_down
from shisui.apps.notify.courier import deliver_due
from shisui.apps.notify.models import Delivery, Message, Priority
from shisui.apps.subscriptions import managing, matching, novelty, running, sending
from shisui.apps.subscriptions.managing import follow_search
from shisui.apps.subscriptions.models import Find, PendingDocument, Sent, Subscription
from shisui.apps.subscriptions.rhythms import next_turn
from tests.apps.notify.services import Robot
from tests.apps.subscriptions.samples import filling, publish, work
from tests.support.documents import add_source
from tests.support.people import person

WEEK = 7 * 24 * 60


def row(document):
    return Document.objects.filter(pk=document.pk)


@pytest.fixture
def maize(member):
    return follow_search(member, {"q": "玉米"})


def test_a_new_article_is_told_once_whatever_happens_to_it(member, maize):
    follow_search(member, {"q": "丰收"})
    follow_search(member, {"q": "玉米 丰收"}, "daily")
    first = publish("玉米丰收", filling(1))
    publish("白菜上市")
    [message] = work()
    assert message.body == "· 玉米丰收"
    assert publish("转载：玉米丰收", filling(1)).cluster == first.pk
    publish("玉米丰收（更正）", filling(1) + "。更正", first.source, key="0")
    assert work() == work(WEEK) == []


def test_a_repost_of_what_came_before_the_subscription_is_no_news(member):
    original = publish("玉米丰收", filling(1))
    follow_search(member, {"q": "玉米"})
    publish("玉米丰收", filling(1))
    publish("玉米丰收了", filling(1), original.source, key="0")
    assert work() == []


def test_a_worker_that_comes_second_sends_nothing(maize, monkeypatch):
    publish("玉米丰收")
    list(matching.batches())
    reading = sending._public

    def overtaken(ids):
        monkeypatch.setattr(sending, "_public", reading)
        list(sending.batches())
        return reading(ids)

    monkeypatch.setattr(sending, "_public", overtaken)
    list(sending.batches())
    assert Message.objects.count() == 1


def test_many_matches_make_one_message_and_the_next_waits(maize, client_as, member):
    for number in range(12):
        publish(f"玉米{number}")
    [message] = work()
    assert "12" in message.title
    assert len(message.body.splitlines()) == 11
    assert len(client_as(member).get(message.path).context["documents"]) == 12
    publish("玉米丰收")
    assert work(minutes=1) == []
    assert len(work()) == 1


def test_a_held_article_is_told_when_it_is_approved(member):
    held = publish("玉米丰收", source=add_source(visibility="review", keep_all=True))
    follow_search(member, {"q": "玉米"})
    publish("玉米内参", source=add_source(visibility="internal", keep_all=True))
    assert work() == []
    keep(row(held))
    assert [each.body for each in work()] == ["· 玉米丰收"]


def test_a_digest_waits_and_leaves_out_what_was_taken_down(member):
    follow_search(member, {"q": "玉米"}, "weekly")
    wrong = publish("玉米谣言")
    publish("玉米丰收")
    assert work() == []
    take_down(row(wrong))
    assert [(each.body, each.priority) for each in work(WEEK)] == [("· 玉米丰收", Priority.DIGEST)]


@pytest.mark.parametrize(
    ("rhythm", "now", "turn"),
    [("daily", (3, 6), 3), ("daily", (3, 7), 4), ("weekly", (3, 6), 9), ("weekly", (2, 6), 2), ("weekly", (2, 8), 9)],
)
def test_digests_go_at_seven_and_on_mondays(rhythm, now, turn):
    zone = timezone.get_current_timezone()
    assert next_turn(rhythm, datetime(2026, 3, *now, tzinfo=zone)) == datetime(2026, 3, turn, 7, tzinfo=zone)


def test_archives_are_no_news(maize):
    publish("玉米旧闻", days_old=30)
    publish("玉米初采", days_old=None)
    publish("玉米导入", source=add_source(kind="import", keep_all=True), days_old=None)
    assert work() == []


def test_an_undated_page_is_news_on_a_site_whose_archive_is_collected(maize, monkeypatch):
    old = publish("白菜", days_old=30)
    row(old).update(collected_at=timezone.now() - timedelta(days=2))
    publish("玉米丰收", source=old.source, days_old=None)
    assert len(work()) == 1
    monkeypatch.setattr(novelty, "MAX_UNDATED_A_DAY", 1)
    publish("玉米存档", source=old.source, days_old=None)
    assert work() == []


def test_filters_apply(member):
    follow_search(member, {"q": "丰收", "institution": "政府", "since": "7"})
    publish("白菜丰收")
    publish("玉米丰收", source=add_source(institution="政府", keep_all=True))
    assert [each.body for each in work()] == ["· 玉米丰收"]


def test_nothing_from_a_pause_is_told(maize):
    managing.pause(maize)
    publish("玉米丰收")
    managing.resume(maize)
    publish("玉米上市")
    assert [each.body for each in work()] == ["· 玉米上市"]


def test_each_subscription_has_its_channels_and_a_shared_robot_hears_once(db, website, settings):
    settings.SITE_URL = "https://example.org"
    robot = Robot(website, "wecom")
    for name in ("sample-one", "sample-two"):
        owner = person("administrator", name)
        follow_search(owner, {"q": "丰收"})
        follow_search(owner, {"q": "玉米"}, channels=[robot.serve(owner, topics=()).pk])
    document = publish("玉米丰收")
    publish("白菜丰收")
    assert [each.body.count("丰收") for each in work()] == [2, 2]
    assert Delivery.objects.count() == 1
    deliver_due()
    [text] = robot.texts
    assert text.endswith(f"· 玉米丰收\nhttps://example.org{document.get_absolute_url()}")


def test_with_no_subscriptions_no_document_is_read(db, django_assert_max_num_queries):
    publish("玉米丰收")
    with django_assert_max_num_queries(4):
        list(matching.batches())
    assert not PendingDocument.objects.exists()


def test_a_job_goes_on_from_where_it_paused(monkeypatch):
    monkeypatch.setattr(running, "SPELL_SECONDS", -1)
    done = []
    job = running._Job(lambda: map(done.append, "ab"), 60)
    for _ in range(5):
        job.work()
    assert done == ["a", "b"]


def test_a_job_that_keeps_failing_rests_and_holds_up_no_other(db, monkeypatch, caplog):
    turns, sent = [], []
    monkeypatch.setattr(running, "in_background", lambda turn, _seconds: turns.append(turn))
    monkeypatch.setattr("shisui.apps.accounts.background.connection", Mock())
    monkeypatch.setattr(matching, "batches", Mock(side_effect=ValueError("sample")))
    monkeypatch.setattr(sending, "batches", lambda: map(sent.append, "a"))
    running.telling_in_background()
    for turn in turns * 2:
        with suppress(ValueError):
            turn()
    assert (sent, matching.batches.call_count) == (["a"], 1)
    assert "ValueError: sample" in caplog.text


def test_old_records_of_sending_are_forgotten(member):
    for days in (1, 100):
        Sent.objects.create(person=member, documents=[], copies=[], highest=days, at=timezone.now() - timedelta(days))
    list(running.forget())
    assert Sent.objects.get().highest == 1


def test_export_and_erasure(member, maize):
    document = publish("玉米丰收")
    work()
    exported = personal_data.export_all(member)["subscriptions"]
    assert exported["subscriptions"][0]["terms"] == {"q": "玉米"}
    assert exported["sent"][0]["documents"] == [document.pk]
    personal_data.erase_all(member)
    assert not any(model.objects.exists() for model in (Subscription, Sent, Find))
