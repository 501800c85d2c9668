import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.accounts import personal_data
from shisui.apps.notify import outbox, tasks
from shisui.apps.notify.channels import failing
from shisui.apps.notify.claiming import RETRY_SECONDS, claim, settle
from shisui.apps.notify.models import Delivery, Destination, Kind, Message, Priority
from shisui.apps.notify.packing import pack
from shisui.apps.notify.probing import send_test
from tests.apps.notify.services import TOKEN, Robot, deliver, deliver_all, end_waits, person, tell


def test_a_key_reaches_each_person_and_a_shared_robot_once(robot, administrator):
    colleague = person(name="sample-colleague")
    robot.serve(colleague)
    tell(administrator, administrator)
    deliver_all()
    tell(administrator, colleague)
    deliver_all()
    assert robot.texts == ["示例标题"]
    assert [administrator.inbox.count(), colleague.inbox.count()] == [1, 1]


def test_closing_an_account_leaves_a_shared_robot_what_was_also_for_others(robot, administrator):
    colleague = person(name="sample-colleague")
    robot.serve(colleague)
    tell(administrator, colleague)
    leaver = Delivery.objects.get().recipient
    tell(leaver, key="own", title="示例私事")
    personal_data.erase_all(leaver)
    deliver_all()
    assert robot.texts == ["示例标题"]
    assert not Delivery.objects.filter(recipient=leaver).exists()


def test_topics_go_only_to_the_channels_and_people_that_may_take_them(robot, administrator, start_website):
    other, member, suspended = Robot(start_website(), "feishu"), person("member"), person(name="sample-suspended")
    other.serve(administrator, ["faults"])
    suspended.is_active = False
    tell(administrator, member, suspended, topic="faults")
    deliver()
    assert (robot.texts, other.texts) == ([], ["示例标题"])
    assert Message.objects.get().recipient == administrator
    assert outbox.reaches_outside([administrator], "news")
    assert not outbox.reaches_outside([member], "news")


def test_a_message_is_part_of_the_callers_transaction(
    robot, administrator, django_capture_on_commit_callbacks, monkeypatch
):
    woken = []
    monkeypatch.setattr(tasks, "wake_courier", lambda: woken.append(True))
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            tell(administrator, key="undone")
            transaction.set_rollback(True)
        tell(administrator, key="kept")
        assert not woken
    assert (woken, Delivery.objects.get().key, Message.objects.get().key) == ([True], "kept", "kept")


@pytest.mark.parametrize("wrong", [{"topic": "unknown"}, {"key": ""}, {"path": "//example.org"}, {"path": "data:,x"}])
def test_a_callers_mistake_is_refused(administrator, wrong):
    with pytest.raises((LookupError, ValueError)):
        tell(administrator, **wrong)


def test_alarms_go_first_and_a_backlog_is_merged(robot, administrator):
    for priority in reversed(Priority):
        tell(administrator, key=priority.name, title=priority.name, priority=priority)
    deliver()
    assert robot.texts == ["ALARM\n\nNORMAL\n\nDIGEST"]


def test_no_worker_may_exceed_twenty_requests_a_minute(robot, administrator):
    tell(administrator)
    parcel = claim(Kind.values)
    tell(administrator, key="two")
    assert claim(Kind.values) is None
    settle(parcel, None)
    destination = Destination.objects.get()
    assert destination.ready_at - destination.sent_at > timedelta(minutes=1) / 19
    assert claim(Kind.values) is None


def test_what_a_killed_worker_held_is_sent_when_its_lease_ends(robot, administrator):
    tell(administrator)
    abandoned = claim(Kind.values)
    deliver()
    assert (robot.texts, Delivery.objects.get().sent_at) == ([], None)
    end_waits()
    taken_over = claim(Kind.values)
    settle(abandoned, None)
    assert Destination.objects.get().holder == taken_over.destination.holder
    deliver_all()
    assert robot.texts == ["示例标题"]


def test_a_failure_is_retried_later_and_then_shown_without_the_key(robot, administrator, client_as, website):
    robot.refusals = [(93000, f"invalid webhook url {TOKEN}")] * (len(RETRY_SECONDS) + 1)
    tell(administrator)
    deliver()
    assert Delivery.objects.get().due_at > timezone.now()
    deliver_all()
    assert (robot.refusals, robot.texts, Delivery.objects.get().due_at) == ([], [], None)
    browser = client_as("administrator")
    for path in ("/outbox/", "/inbox/channels/"):
        page = browser.get(path).text
        assert "93000 invalid webhook url" in page
        assert TOKEN not in page
        assert website.url not in page
    assert "未能发送到“示例群”" in browser.get("/inbox/").text
    browser.post("/outbox/")
    deliver_all()
    assert robot.texts == ["示例标题"]


def test_a_failed_test_counts_as_a_failure_for_a_day_only(robot, administrator):
    robot.refusals = [(93000, "invalid webhook url")]
    send_test(administrator.channels.get())
    deliver()
    assert failing().count() == 1
    Delivery.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert not failing().exists()


def test_a_message_that_keeps_failing_does_not_take_others_with_it(robot, administrator):
    accept = robot.accept
    robot.accept = lambda text: (40001, "unwanted") if "拒收" in text else accept(text)
    tell(administrator, title="拒收")
    tell(administrator, key="two")
    deliver_all()
    assert robot.texts == ["示例标题"]


def test_a_destination_that_hangs_holds_up_no_other(robot, administrator, start_website):
    hanging, heard, outcomes = Robot(start_website(), "wecom"), threading.Event(), []
    hanging.accept = lambda text: outcomes.append(heard.wait(10)) or (0, "ok")
    robot.accept = lambda text: heard.set() or (0, "ok")
    hanging.serve(administrator, ["faults"])
    tell(administrator, topic="faults", priority=Priority.ALARM)
    tell(administrator, key="two")
    deliver()
    assert outcomes == [True]


@given(st.text("猪a\n🐖", max_size=200), st.integers(4, 60))
def test_splitting_loses_nothing_and_every_part_fits(body, most_bytes):
    delivery, parts, is_last = Delivery(title="题", body=body), [], False
    while not is_last:
        _, text, is_last = pack([delivery], Kind.WECOM, most_bytes)
        delivery.sent_characters += len(text)
        parts.append(text)
    assert "".join(parts) == f"题\n{body}".strip()
    assert all(0 < len(part.encode()) <= most_bytes for part in parts)
