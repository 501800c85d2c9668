import threading
import uuid
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from huey import MemoryHuey, crontab

from shisui.site import queues, scheduling
from shisui.site.models import Heartbeat, ScheduledJob
from shisui.site.scheduling import Scheduler

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    moments = [timezone.now().replace(hour=3, minute=0)]
    monkeypatch.setattr(timezone, "now", lambda: moments[-1])
    return moments


def worker(job):
    """Its one job is due at 03:00."""
    task = MemoryHuey().periodic_task(crontab(hour="3", minute="0"), name="nightly")(job).task_class()
    heartbeat = Heartbeat.objects.create(
        id=uuid.uuid4(), machine="sample", pid=1, started_at=timezone.now(), seen_at=timezone.now()
    )
    return Scheduler(heartbeat.pk, [task])


def look(*workers):
    for each in workers:
        each.start_due()
    for each in workers:
        each.finish(30)


def test_a_job_fires_once_among_workers_and_once_more_after_days_missed(clock):
    runs = []
    workers = [worker(lambda: runs.append(timezone.now())) for _ in range(3)]
    for later in (timedelta(), timedelta(), timedelta(hours=23), timedelta(days=3, hours=2), timedelta(minutes=1)):
        clock.append(clock[-1] + later)
        Heartbeat.objects.update(seen_at=timezone.now())
        look(*workers)
    assert runs == [clock[0], clock[4]]


def test_a_job_is_taken_over_once_its_worker_is_dead(clock):
    runs, let_go = [], threading.Event()
    dying, other = worker(lambda: let_go.wait(30)), worker(lambda: runs.append(timezone.now()))
    dying.start_due()
    look(other)
    clock.append(clock[0] + timedelta(minutes=5))
    look(other)
    let_go.set()
    look(dying)
    assert runs == [clock[1]]


def test_a_job_is_run_again_after_an_outage_but_not_after_its_own_fault(monkeypatch):
    monkeypatch.setattr(scheduling, "AFTER_FAILURE_SECONDS", 0)
    faults = [KeyError(), ValueError(), OperationalError()]

    def fail():
        raise faults.pop()

    only = worker(fail)
    for _ in range(3):
        look(only)
    assert (len(faults), ScheduledJob.objects.get().holder) == (1, None)


def test_installations_on_one_redis_have_queues_of_their_own():
    assert len({queues.redis("redis://127.0.0.1", each)["name"] for each in ("one", "one", "two")}) == 2
