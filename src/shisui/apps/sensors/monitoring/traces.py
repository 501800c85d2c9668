"""What a chart says of one channel in one period."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.monitoring.gauging import cadences
from shisui.apps.sensors.monitoring.periods import DAY, HOUR, MINUTE, SECOND, Period
from shisui.apps.sensors.monitoring.summaries import Summary, merged
from shisui.apps.sensors.storage import queries
from shisui.apps.sensors.storage.queries import Bucket

_MOST_BUCKETS = 370  # about one to each pixel of a phone, and a year in days
# Nothing between ten minutes and an hour, so that a long period never reads single readings.
_STEPS = (
    *(count * SECOND for count in (1, 5, 10, 30)),
    *(count * MINUTE for count in (1, 2, 5, 10)),
    *(count * HOUR for count in (1, 2, 3, 6, 12)),
)
_NEIGHBOURS = 4


@dataclass(frozen=True)
class Trace:
    channel: Channel
    step: int  # the length of a bucket
    stretches: list[list[Bucket]]  # with a gap between each and the next
    summary: Summary | None
    marked: int


def step_for(period: Period) -> int:
    least = -(-period.length // _MOST_BUCKETS)
    return next((step for step in _STEPS if step >= least), -(-least // DAY) * DAY)


def snapped(period: Period) -> Period:
    """Widened to whole minutes, or to whole hours where it is drawn from hourly roll-ups."""
    unit = HOUR if step_for(period) >= HOUR else MINUTE
    return Period(period.start // unit * unit, -(-period.end // unit) * unit)


def trace(channel: Channel, period: Period) -> Trace:
    step = step_for(period)
    buckets = queries.buckets(channel.pk, period.start, period.end, step)
    cadence = cadences([channel.pk], period.end).get(channel.pk, HOUR)  # pruning leaves only hours
    marked = sum(bucket.marked for bucket in buckets)
    return Trace(channel, step, _stretches(buckets, step, cadence), merged(buckets), marked)


def _stretches(buckets: list[Bucket], step: int, cadence: int) -> list[list[Bucket]]:
    """A gap is a silence of two turns. The pace nearby counts too, as a logger's pace can be changed."""
    silences = [after.time - before.time - step for before, after in pairwise(buckets)]
    found = [buckets[:1]] if buckets else []
    for at, (silence, bucket) in enumerate(zip(silences, buckets[1:], strict=True)):
        if silence >= 2 * cadence:
            nearby = silences[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
            usual = median_low(nearby) if len(nearby) > _NEIGHBOURS else 0
            if not usual or silence >= 2 * (usual + step):
                found.append([])
        found[-1].append(bucket)
    return found
