"""The hourly roll-ups, which change in the same transaction as their readings."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from shisui.apps.sensors.storage import rows
from shisui.apps.sensors.storage.database import HOUR
from shisui.apps.sensors.storage.dialects import Span, Store
from shisui.apps.sensors.storage.queries import HIDDEN, MARKED
from shisui.engine.readings.runs import Run

_ADD = """ON CONFLICT (channel, time) DO UPDATE SET count = reading_hours.count + excluded.count,
    total = reading_hours.total + excluded.total, marked = reading_hours.marked + excluded.marked,
    low = CASE WHEN excluded.low < reading_hours.low THEN excluded.low ELSE reading_hours.low END,
    high = CASE WHEN excluded.high > reading_hours.high THEN excluded.high ELSE reading_hours.high END"""
_REMARK = "ON CONFLICT (channel, time) DO UPDATE SET marked = reading_hours.marked + excluded.marked"


def add(db: Store, run: Run) -> None:
    """Counts readings that were not counted before."""
    if (hidden := run.flags & HIDDEN > 0).any():
        run = run[~hidden]
    if not len(run):
        return
    starts = _starts(run)
    columns = {
        "channel": run.channels[starts],
        "time": run.times[starts] // HOUR * HOUR,
        "count": np.diff(starts, append=len(run)),
        "total": np.add.reduceat(run.values, starts),
        "low": np.minimum.reduceat(run.values, starts),
        "high": np.maximum.reduceat(run.values, starts),
        "marked": np.add.reduceat(_marks(run.flags), starts),
    }
    db.insert("reading_hours", {name: each.tolist() for name, each in columns.items()}, _ADD)


def remark(db: Store, run: Run, earlier_flags: NDArray[np.uint8]) -> None:
    """Follows a change in the marks of readings that are already counted."""
    starts = _starts(run)
    changes = np.add.reduceat(_marks(run.flags) - _marks(earlier_flags), starts)
    changed = run[starts[changes != 0]]
    columns = {"channel": changed.channels, "time": changed.times // HOUR * HOUR, "marked": changes[changes != 0]}
    db.insert("reading_hours", {"count": 0} | {name: each.tolist() for name, each in columns.items()}, _REMARK)


def rebuild(db: Store, channel: int, first: int, last: int) -> None:
    start, end = first - first % HOUR, last - last % HOUR + HOUR
    db.run("DELETE FROM reading_hours WHERE channel = ? AND time >= ? AND time < ? AND sealed = 0", channel, start, end)
    add(db, rows.load(db, channel, start, end))


def sealed(db: Store, spans: Sequence[Span]) -> list[tuple[int, int, int]]:
    """The channel, start and end of each sealed hour that reaches into a span."""
    condition = f"time > span.first - {HOUR} AND time <= span.last AND sealed = 1"
    return db.each(spans, f"channel, time, time + {HOUR}", "reading_hours", condition)


def _starts(run: Run) -> NDArray[np.intp]:
    """Of each hour of each channel."""
    hours = run.times // HOUR
    return np.flatnonzero(np.concatenate([[True], (hours[1:] != hours[:-1]) | (run.channels[1:] != run.channels[:-1])]))


def _marks(flags: NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.array((flags & MARKED > 0) & (flags & HIDDEN == 0), np.int64)
