"""Keeps one subscriber running for each MQTT source, among however many workers. `due_at` is the lease."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.utils import timezone

from shisui.apps.accounts.background import in_background
from shisui.apps.sensors.models import DataSource

if TYPE_CHECKING:
    from shisui.apps.sensors.live.subscriber import Subscriber

LEASE = timedelta(seconds=20)
_STOP_SECONDS = 5


@dataclass
class _Held:
    subscriber: "Subscriber"
    until: datetime


class Subscriptions:
    def __init__(self) -> None:
        self._held: dict[int, _Held] = {}

    def tend(self) -> None:
        sources = DataSource.objects.filter(kind=DataSource.Kind.MQTT, paused=False)
        wanted = sources.filter(point__site__enterprise__suspended=False).select_related("point__site").in_bulk()
        for pk, held in list(self._held.items()):
            source = wanted.get(pk)
            is_ours = source and source.due_at == held.until and self._renew(pk, held)
            if not (source and is_ours and _setup(source) == _setup(held.subscriber.source)):
                held.subscriber.stopping.set()
            if not held.subscriber.is_alive():
                self._release(pk)
        for pk, source in wanted.items():
            is_free = not source.due_at or source.due_at <= timezone.now()
            if pk not in self._held and is_free and (until := _lease(pk, source.due_at)):
                self._start(source, until)

    def close(self) -> None:
        for held in self._held.values():
            held.subscriber.stopping.set()
        deadline = timezone.now() + timedelta(seconds=_STOP_SECONDS)
        for pk, held in list(self._held.items()):
            held.subscriber.join((deadline - timezone.now()).total_seconds())
            self._release(pk)

    def _start(self, source: DataSource, until: datetime) -> None:
        from shisui.apps.sensors.live.subscriber import Subscriber  # a worker with no such source never loads it

        subscriber = Subscriber(source)
        subscriber.start()
        self._held[source.pk] = _Held(subscriber, until)

    def _renew(self, pk: int, held: _Held) -> bool:
        if held.until - timezone.now() < LEASE / 2:
            if not (until := _lease(pk, held.until)):
                return False
            held.until = until
        return True

    def _release(self, pk: int) -> None:
        DataSource.objects.filter(pk=pk, due_at=self._held.pop(pk).until).update(due_at=None)


def _lease(pk: int, seen: datetime | None) -> datetime | None:
    until = timezone.now() + LEASE
    return until if DataSource.objects.filter(pk=pk, due_at=seen).update(due_at=until) else None


def _setup(source: DataSource) -> tuple[object, ...]:
    return source.options, source.secret, source.is_trusted, source.point_id


@contextmanager
def subscribing_in_background() -> Iterator[None]:
    subscriptions = Subscriptions()
    try:
        with in_background(subscriptions.tend, 1):
            yield
    finally:
        subscriptions.close()
