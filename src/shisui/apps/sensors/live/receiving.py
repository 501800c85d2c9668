"""Stamps a device's readings, stores them, and leaves notes on their source."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from shisui.apps.sensors.live.stamps import stamps_of
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.monitoring import periods
from shisui.apps.sensors.storage.intake import Tally, record, take
from shisui.engine.readings.batch import Batch
from shisui.engine.readings.layouts.messages import batch_of_message

MOST_FAULTS = 20
_NOTED_EVERY = timedelta(seconds=10)
_ONE_REPORT_FOR = timedelta(hours=1)


def read_message(
    source: DataSource, payload: bytes, as_text: Collection[str], name: str = "", prefix: str = "", is_old: bool = False
) -> Batch:
    with stamps_of(source) as stamps:
        arrived = periods.now()
        if max(stamps.values(), default=0) < arrived:
            stamps.clear()
        return batch_of_message(
            payload,
            arrived_ms=arrived,
            zone=source.options.get("zone", settings.TIME_ZONE),
            name=name,
            as_text=as_text,
            prefix=prefix,
            stamps=stamps,
            is_old=is_old,
            ignores_clock=source.options.get("ignores_clock", False),
        )


def store(source: DataSource, batch: Batch) -> Tally:
    """The source's own row is written only when there is news, since messages may come by the hundred a second."""
    tally = take(source, batch)
    if tally.faults or tally.conflicting:
        _report(source, tally)
    show_fault(source, tally.faults[0].reason if tally.faults and not (tally.added or tally.repeated) else "")
    now = timezone.now()
    if batch.series and (not source.read_at or now - source.read_at > _NOTED_EVERY):
        source.read_at = now
        DataSource.objects.filter(pk=source.pk).update(read_at=now)
    return tally


def show_fault(source: DataSource, reason: str) -> None:
    if reason != source.fault:
        source.fault = reason
        DataSource.objects.filter(pk=source.pk).update(fault=reason)


@transaction.atomic
def _report(source: DataSource, tally: Tally) -> None:
    """An hour's troubles share one row, or a faulty device would fill the table."""
    report = source.imports.filter(name="", at__gt=timezone.now() - _ONE_REPORT_FOR).first()
    if not report:
        record(source, "", tally)
        return
    for count in ("added", "repeated", "conflicting", "out_of_range", "unreadable"):
        setattr(report, count, getattr(report, count) + getattr(tally, count))
    report.faults = list(dict.fromkeys([*map(tuple, report.faults), *tally.faults]))[:MOST_FAULTS]
    report.save()
