import threading
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from shisui.apps.sensors.connectors import Connector, OptionsForm
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.pulling import poller, schedule
from shisui.apps.sensors.pulling.poller import poll_here, polling_in_background
from shisui.engine.errors import InputError
from tests.support.sensors import source


@pytest.fixture
def polling(monkeypatch, db):
    monkeypatch.setattr(poller, "_LOOK_SECONDS", 0.01)
    return lambda poll: monkeypatch.setattr(schedule, "connector_of", lambda _: Connector(OptionsForm, poll=poll))


def seconds_until_due(made):
    made.refresh_from_db()
    return round((made.due_at - timezone.now()).total_seconds(), -1)


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def refuse(_):
    raise InputError("it is down")


def test_only_ready_sources_are_due(db):
    due = [source(kind="modbus"), source(kind="folder", layout={}, due_at=timezone.now())]
    source(kind="folder")
    source(kind="mqtt")
    source(kind="modbus", paused=True)
    source(kind="modbus", due_at=timezone.now() + timedelta(minutes=1))
    assert list(schedule.due_sources()) == due


@pytest.mark.parametrize(("interval", "waits"), [(20, [20, 40, 80, 160, 300, 300]), (86400, [60, 120, 240, 480])])
def test_faults_back_off_and_success_clears_them(polling, interval, waits):
    made = source(kind="modbus", interval_seconds=interval)
    polling(refuse)
    assert [poll_here(made) and seconds_until_due(made) for _ in waits] == waits
    assert (made.fault, made.read_at) == ("it is down", None)
    polling(lambda _: None)
    poll_here(made)
    assert (seconds_until_due(made), made.fault, bool(made.read_at)) == (interval, "", True)


def test_asking_during_a_poll_brings_another_after_it(polling):
    def poll(made):
        schedule.read_now(made)
        during.extend(schedule.due_sources())

    made, during = source(kind="modbus"), []
    polling(poll)
    poll_here(made)
    assert (during, list(schedule.due_sources())) == ([], [made])


def test_a_lease_lasts_only_while_it_is_renewed(db, wait):
    made, most = source(kind="modbus"), timedelta(seconds=schedule.LEASE_SECONDS - 5)
    assert schedule.claim(made.pk, "first")
    wait(most)
    schedule.renew("first", [made.pk])
    wait(most)
    assert poll_here(made) is None
    wait(most)
    assert schedule.claim(made.pk, "second")


@pytest.mark.django_db(transaction=True)
def test_two_workers_read_each_source_once_and_a_stuck_one_delays_none(polling):
    def poll(made):
        read.append(made.pk)
        if made == stuck:
            freed.wait()

    stuck, *others = [source(kind="modbus") for _ in range(9)]
    read, freed = [], threading.Event()
    polling(poll)
    with polling_in_background(), polling_in_background():
        try:
            until(lambda: DataSource.objects.exclude(read_at=None).count() == len(others))
        finally:
            freed.set()
    assert sorted(read) == [each.pk for each in (stuck, *others)]
