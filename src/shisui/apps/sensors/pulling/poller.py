"""Reads each due source on a thread of its own, so that a slow one delays no other."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import F
from django.utils import timezone

from shisui.apps.accounts.background import in_background
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.pulling import schedule

MAX_READERS = 32  # each holds a connection to our database
MAX_FAILING_READERS = 16  # so that dead sources, which wait out their time limits, leave room for the rest
_LOOK_SECONDS = 0.5
_RENEW_SECONDS = 5
_STOP_SECONDS = 5


class Poller:
    def __init__(self) -> None:
        self._holder = uuid.uuid4().hex
        self._readers: dict[int, threading.Thread] = {}
        self._failing: set[int] = set()
        self._slots = threading.Semaphore(MAX_READERS)

    def start_due(self) -> None:
        self._readers = {pk: reader for pk, reader in self._readers.items() if reader.is_alive()}
        self._failing &= self._readers.keys()
        due = schedule.due_sources().order_by(F("due_at").asc(nulls_first=True))
        for pk, fault in list(due.values_list("pk", "fault")):
            if pk in self._readers or (fault and len(self._failing) >= MAX_FAILING_READERS):
                continue
            if not self._slots.acquire(timeout=_LOOK_SECONDS):
                return
            if fault:
                self._failing.add(pk)
            reader = threading.Thread(target=self._read, args=[pk], daemon=True)
            reader.start()
            self._readers[pk] = reader

    def renew(self) -> None:
        if reading := self._reading():
            schedule.renew(self._holder, reading)

    def finish(self) -> None:
        """A reader that is still at work ends with the process, and the next goes on from its cursor."""
        deadline = time.monotonic() + _STOP_SECONDS
        for reader in self._readers.values():
            reader.join(max(0, deadline - time.monotonic()))
        schedule.release(self._holder, self._reading())

    def _reading(self) -> list[int]:
        return [pk for pk, reader in self._readers.copy().items() if reader.is_alive()]

    def _read(self, pk: int) -> None:
        try:
            if not schedule.claim(pk, self._holder):
                return
            # Another worker may have read it since it was listed.
            if source := schedule.polled_sources().exclude(due_at__gt=timezone.now()).filter(pk=pk).first():
                schedule.poll_claimed(source, self._holder)
            else:
                schedule.release(self._holder, [pk])
        finally:
            self._slots.release()
            connection.close()


@contextmanager
def polling_in_background() -> Iterator[None]:
    poller = Poller()
    with in_background(poller.renew, _RENEW_SECONDS):
        try:
            with in_background(poller.start_due, _LOOK_SECONDS):
                yield
        finally:
            poller.finish()


def poll_here(source: DataSource) -> str | None:
    """Whether or not it is due. Gives its fault, empty for none, or None if it is being read or emptied."""
    holder = uuid.uuid4().hex
    if not schedule.claim(source.pk, holder):
        return None
    try:
        with in_background(lambda: schedule.renew(holder, [source.pk]), _RENEW_SECONDS):
            source.refresh_from_db()
            return schedule.poll_claimed(source, holder)
    finally:
        schedule.release(holder, [source.pk])  # after Ctrl+C, the next need not wait
