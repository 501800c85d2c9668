"""Runs Huey's periodic tasks once each among all the workers, with no need of the queue.

A job's row says up to which minute it is done. So one that was missed or cut short is run as soon as a worker can.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from shisui.apps.accounts.background import AFTER_FAILURE_SECONDS, is_outage
from shisui.site import heartbeats
from shisui.site.models import ScheduledJob

LOOK_SECONDS = 2
_MINUTE = timedelta(minutes=1)
logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, worker: uuid.UUID, tasks: Iterable[Any]) -> None:
        self._worker, self._tasks = worker, {f"{type(task).__module__}.{task.name}": task for task in tasks}
        self._running: dict[str, threading.Thread] = {}

    def start_due(self) -> None:
        self._running = {name: thread for name, thread in self._running.items() if thread.is_alive()}
        minute = timezone.now().replace(second=0, microsecond=0)
        known = set(ScheduledJob.objects.values_list("pk", flat=True))
        new = [ScheduledJob(name, minute - _MINUTE) for name in self._tasks.keys() - known]
        ScheduledJob.objects.bulk_create(new, ignore_conflicts=True)
        others = heartbeats.living().exclude(pk=self._worker).values("pk")
        free = ScheduledJob.objects.filter(Q(holder=None) | ~Q(holder__in=others), done_up_to__lt=minute)
        for job in free.filter(pk__in=self._tasks.keys() - self._running.keys()):
            unchanged = free.filter(pk=job.pk, done_up_to=job.done_up_to)
            if self._fell_due(job, minute) and unchanged.update(holder=self._worker):
                thread = self._running[job.pk] = threading.Thread(target=self._run, args=[job.pk, minute], daemon=True)
                thread.start()

    def finish(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        for thread in self._running.values():
            thread.join(max(deadline - time.monotonic(), 0))

    def _fell_due(self, job: ScheduledJob, minute: datetime) -> bool:
        minutes = (minute - back * _MINUTE for back in range((minute - job.done_up_to) // _MINUTE))
        return any(map(self._tasks[job.pk].validate_datetime, minutes))

    def _run(self, name: str, minute: datetime) -> None:
        try:
            self._execute(name)
            ScheduledJob.objects.filter(pk=name, holder=self._worker).update(done_up_to=minute, holder=None)
        except Exception as error:
            logger.warning("%s will be run again, as the database failed: %s", name, error)
            time.sleep(AFTER_FAILURE_SECONDS)
        finally:
            connection.close()

    def _execute(self, name: str) -> None:
        try:
            self._tasks[name].execute()
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("%s failed", name)  # it would most likely fail again, so it waits for its next time
