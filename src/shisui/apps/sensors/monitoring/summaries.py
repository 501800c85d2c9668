"""Figures by China's days and months, without the readings that are excluded or out of range."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Literal

from shisui.apps.sensors.monitoring.periods import DAY, Period, moment_of, month_around
from shisui.apps.sensors.storage import queries
from shisui.apps.sensors.storage.queries import Bucket

By = Literal["day", "month"]


@dataclass(frozen=True)
class Summary:
    mean: float
    low: float
    high: float
    count: int


def merged(buckets: Sequence[Bucket]) -> Summary | None:
    if not buckets:
        return None
    count = sum(bucket.count for bucket in buckets)
    mean = sum(bucket.mean * (bucket.count / count) for bucket in buckets)
    return Summary(mean, min(bucket.low for bucket in buckets), max(bucket.high for bucket in buckets), count)


def summaries(channel_id: int, period: Period, by: By) -> dict[date, Summary]:
    """By first day. Each day or month that the period touches is taken whole."""
    period = period.whole_days()
    if by == "month":
        period = Period(month_around(period.start).start, month_around(period.end - 1).end)

    def first_day(bucket: Bucket) -> date:
        day = moment_of(bucket.time).date()
        return day.replace(day=1) if by == "month" else day

    groups = groupby(queries.buckets(channel_id, period.start, period.end, DAY), first_day)
    return {day: summary for day, buckets in groups if (summary := merged(list(buckets)))}
