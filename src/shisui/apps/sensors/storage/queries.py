"""What is stored. Times are milliseconds since 1970, and a period leaves out its end."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from shisui.apps.sensors.storage.database import END_OF_TIME, HOUR, store
from shisui.apps.sensors.storage.dialects import Row
from shisui.apps.sources.batches import batched

if TYPE_CHECKING:
    from shisui.apps.sensors.models import DataSource

HIDDEN, MARKED = 0b0011, 0b1100  # of `quality.Flag`, which would load numpy
RAW = "CASE WHEN text IS NULL THEN coalesce(raw, value) ELSE raw END"
_MIDNIGHT = 16 * HOUR  # in Asia/Shanghai
_CHANNELS_A_QUERY = 500
_PERIOD = "channel = ? AND time >= ? AND time < ?"
# The hours lead to the newest good reading, so a probe that has been faulty for a year is no slower.
_LATEST = f"""
    SELECT c.channel, newest.time, newest.value, newest.flags, good.time, good.value FROM reading_changes c
    JOIN readings newest ON newest.channel = c.channel AND newest.time = (
        SELECT time FROM readings WHERE channel = c.channel ORDER BY time DESC LIMIT 1)
    LEFT JOIN readings good ON good.channel = c.channel AND good.time = (
        SELECT time FROM readings WHERE channel = c.channel AND flags & {HIDDEN} = 0
            AND time < (SELECT max(time) + {HOUR} FROM reading_hours WHERE channel = c.channel)
        ORDER BY time DESC LIMIT 1)
"""


class Latest(NamedTuple):
    time: int
    value: float | None  # None where the formula refused it, as it does a broken loop's current
    flags: int
    good_time: int | None  # of the newest that is not hidden
    good_value: float | None


class Reading(NamedTuple):
    time: int
    value: float
    raw: float | None  # None where it was not a number
    flags: int


class Bucket(NamedTuple):
    time: int
    count: int  # type: ignore[assignment]
    mean: float
    low: float
    high: float
    marked: int


def latest(channel_ids: Iterable[int]) -> dict[int, Latest]:
    return {row[0]: Latest(*row[1:]) for row in _of_channels(f"{_LATEST} WHERE c.channel", channel_ids)}


def _of_channels(sql: str, channel_ids: Iterable[int], *parameters: object) -> Iterator[Row]:
    """The statement ends with the column that must be among the channels."""
    for some in batched(list(channel_ids), _CHANNELS_A_QUERY):
        yield from store().run(f"{sql} IN ({','.join('?' * len(some))})", *parameters, *some)


def readings(
    channel_id: int, start: int, end: int, *, limit: int | None = None, newest_first: bool = False
) -> list[Reading]:
    """Hidden ones too, but not those that have no value."""
    sql = (
        f"SELECT time, value, {RAW}, flags FROM readings WHERE {_PERIOD} AND value IS NOT NULL "
        f"ORDER BY time {'DESC' if newest_first else ''} LIMIT ?"
    )
    return list(map(Reading._make, store().run(sql, channel_id, start, end, END_OF_TIME if limit is None else limit)))


def flags_of(channel_id: int, start: int, end: int, limit: int) -> list[tuple[int, int]]:
    """The times and flags of a period's newest readings, oldest first, whether they have a value or not."""
    sql = f"SELECT time, flags FROM readings WHERE {_PERIOD} ORDER BY time DESC LIMIT ?"
    return store().run(sql, channel_id, start, end, limit)[::-1]


def stuck_values(channel_ids: Iterable[int], since: int) -> set[tuple[int, float]]:
    """Each channel with the value at which it was marked as stuck through an hour since then."""
    sql = "SELECT channel, low FROM reading_hours WHERE time >= ? AND low = high AND marked > 1 AND channel"
    return set(_of_channels(sql, channel_ids, since))


def buckets(channel_id: int, start: int, end: int, step_ms: int) -> list[Bucket]:
    """Of the readings that are not hidden. Where only an hour's summary is left, it counts at the hour's start."""
    singly = (
        f"SELECT time, 1 AS count, value AS total, value AS low, value AS high, "
        f"CASE WHEN flags & {MARKED} = 0 THEN 0 ELSE 1 END AS marked FROM readings "
        f"WHERE {_PERIOD} AND flags & {HIDDEN} = 0"
    )
    hourly = f"SELECT time, count, total, low, high, marked FROM reading_hours WHERE {_PERIOD}"
    first, last = start + -start % HOUR, end - end % HOUR
    if step_ms % HOUR or first >= last:
        first = last = end
    parts = [(singly, start, first), (f"{hourly} AND sealed = 1", start, first), (hourly, first, last)]
    parts += [(singly, last, end), (f"{hourly} AND sealed = 1", last, end)]
    step = int(step_ms)
    origin = _MIDNIGHT % step - step  # before any reading, since SQL divides towards zero
    rows = store().run(
        f"SELECT (time - ({origin})) / {step} * {step} + ({origin}), sum(count), sum(total) / sum(count), min(low), "
        f"max(high), sum(marked) FROM ({' UNION ALL '.join(sql for sql, *_ in parts)}) parts GROUP BY 1 ORDER BY 1",
        *(each for _, *period in parts for each in (channel_id, *period)),
    )
    return list(map(Bucket._make, rows))


def span(channel_id: int) -> tuple[int, int] | None:
    """The times of the first and last readings, or of the hours that stand for them."""
    [(first, last, first_hour, last_hour)] = store().run(
        "SELECT "
        + ", ".join(
            f"(SELECT {end}(time) FROM {table} WHERE channel = ?)"
            for table in ("readings", "reading_hours")
            for end in ("min", "max")
        ),
        *[channel_id] * 4,
    )
    if first is None or first_hour is None:
        first, last = (first_hour, last_hour) if first is None else (first, last)
        return None if first is None else (first, last)
    return (first_hour if first_hour + HOUR <= first else first), max(last, last_hour)


def count(channel_id: int, start: int = 0, end: int = END_OF_TIME) -> int:
    """Every stored reading, with a value or not. It reads them all, so prefer `has_readings`."""
    return int(store().run(f"SELECT count(*) FROM readings WHERE {_PERIOD}", channel_id, start, end)[0][0])


def count_of_source(source: "DataSource", start: int, end: int) -> int:
    sql = f"SELECT count(*) FROM readings WHERE {_PERIOD} AND binding = ?"
    return sum(store().run(sql, channel, start, end, binding)[0][0] for binding, channel in _bound(source))


def source_has_readings(source: "DataSource") -> bool:
    sql = "SELECT 1 FROM readings WHERE channel = ? AND binding = ? LIMIT 1"
    return any(store().run(sql, channel, binding) for binding, channel in _bound(source))


def _bound(source: "DataSource") -> Iterable[tuple[int, int | None]]:
    return source.bindings.exclude(channel=None).values_list("pk", "channel")


def has_readings(channel_id: int) -> bool:
    """Or the summaries of any."""
    return span(channel_id) is not None


def changed_since(mark: int) -> tuple[list[int], int]:
    """The channels whose readings were added to or corrected since the mark, and the new mark. Start from 0."""
    rows = store().run("SELECT channel, mark FROM reading_changes WHERE mark > ?", mark)
    return [channel for channel, _ in rows], max((each for _, each in rows), default=mark)
