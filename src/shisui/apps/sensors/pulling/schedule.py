"""When each source is read, and by whom."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.models import DataSource, Polling
from shisui.apps.sensors.storage.correcting import being_emptied
from shisui.engine.errors import InputError
from shisui.engine.readings.pulling.shelves import unexpected

LEASE_SECONDS = 30  # also how long a killed worker keeps a source waiting
_FIRST_RETRY_SECONDS = 60
_LONGEST_WAITS = (300, 3600)  # after failures: for a source that is read often, and for one that is read seldom
_WITH_LAYOUT = (DataSource.Kind.FOLDER, DataSource.Kind.ADDRESS, DataSource.Kind.DATABASE)

logger = logging.getLogger(__name__)


def read_now(source: DataSource) -> None:
    """The worker looks twice a second. If it is reading the source, it reads it once more."""
    DataSource.objects.filter(pk=source.pk).update(due_at=timezone.now())


def polled_sources() -> QuerySet[DataSource]:
    is_ready = Q(kind__in=_WITH_LAYOUT, layout__isnull=False) | Q(kind=DataSource.Kind.MODBUS)
    return DataSource.objects.filter(is_ready, paused=False)


def due_sources() -> QuerySet[DataSource]:
    now = timezone.now()
    due = polled_sources().exclude(due_at__gt=now).exclude(polling__leased_until__gt=now)
    return due.exclude(pk__in=_awaiting_deletion())


def claim(source_id: int, holder: str) -> bool:
    Polling.objects.get_or_create(source_id=source_id)
    free = Polling.objects.filter(source_id=source_id, leased_until__lte=timezone.now())
    return bool(free.exclude(source__in=_awaiting_deletion()).update(holder=holder, leased_until=_lease_end()))


def renew(holder: str, source_ids: list[int]) -> None:
    Polling.objects.filter(holder=holder, source_id__in=source_ids).update(leased_until=_lease_end())


def release(holder: str, source_ids: list[int]) -> None:
    Polling.objects.filter(holder=holder, source_id__in=source_ids).update(holder="", leased_until=timezone.now())


def poll_claimed(source: DataSource, holder: str) -> str:
    """Reads it, sets its next turn and lets it go. Gives the fault, if any."""
    started, fault = timezone.now(), _attempt(source)
    with transaction.atomic():
        if polling := Polling.objects.filter(source=source, holder=holder).first():
            polling.failures = polling.failures + 1 if fault else 0
            polling.holder, polling.leased_until = "", timezone.now()
            polling.save()
            row = DataSource.objects.filter(pk=source.pk)
            row.update(fault=fault, **({} if fault else {"read_at": timezone.now()}))
            row.filter(due_at=source.due_at).update(due_at=_next_turn(source, started, polling.failures))
    return fault


def _awaiting_deletion() -> QuerySet[DataSource]:
    """What they gave now would be deleted too, and never read again."""
    return being_emptied().filter(kind__in=_WITH_LAYOUT)


def _attempt(source: DataSource) -> str:
    try:
        if poll := connector_of(source.kind).poll:
            poll(source)
    except InputError as error:
        return str(error).replace("\0", "")
    except Exception:
        logger.exception("Reading source %s failed", source.pk)
        return str(unexpected())
    return ""


def _next_turn(source: DataSource, started: datetime, failures: int) -> datetime:
    seconds = max(1, source.interval_seconds)
    if failures:
        wait = min(seconds, _FIRST_RETRY_SECONDS) << min(failures - 1, 12)
        return timezone.now() + timedelta(seconds=min(wait, sorted([*_LONGEST_WAITS, seconds])[1]))
    interval = timedelta(seconds=seconds)
    if source.due_at and source.due_at <= started < source.due_at + interval:
        return source.due_at + interval  # so that small delays do not add up
    return started + interval


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=LEASE_SECONDS)
