"""The hourly roll-ups, which change in the same transaction as their readings."""

import numpy as np
from numpy.typing import NDArray

from shisui.apps.sensors.storage import rows
from shisui.apps.sensors.storage.database import HOUR
from shisui.apps.sensors.storage.dialects import Store
from shisui.apps.sensors.storage.queries import HIDDEN, MARKED
from shisui.engine.readings.batch import Times
from shisui.engine.readings.runs import Mask, Run

_ADD = """ON CONFLICT (channel, time) DO UPDATE SET count = reading_hours.count + excluded.count,
    total = reading_hours.total + excluded.total, marked = reading_hours.marked + excluded.marked,
    low = CASE WHEN excluded.low < reading_hours.low THEN excluded.low ELSE reading_hours.low END,
    high = CASE WHEN excluded.high > reading_hours.high THEN excluded.high ELSE reading_hours.high END"""


def add(db: Store, channel: int, run: Run) -> None:
    """Counts readings that were not counted before."""
    if (hidden := run.flags & HIDDEN > 0).any():
        run = run[~hidden]
    if not len(run):
        return
    hours = run.times // HOUR
    starts = np.flatnonzero(np.concatenate([[True], hours[1:] != hours[:-1]]))
    columns = {
        "time": hours[starts] * HOUR,
        "count": np.add.reduceat(np.ones(len(run), np.int64), starts),
        "total": np.add.reduceat(run.values, starts),
        "low": np.minimum.reduceat(run.values, starts),
        "high": np.maximum.reduceat(run.values, starts),
        "marked": np.add.reduceat(_marks(run.flags), starts),
    }
    db.insert("reading_hours", {"channel": channel} | {name: each.tolist() for name, each in columns.items()}, _ADD)


def remark(db: Store, channel: int, run: Run, earlier_flags: NDArray[np.uint8]) -> None:
    """Follows a change in the marks of readings that are already counted."""
    hours, places = np.unique(run.times // HOUR * HOUR, return_inverse=True)
    changes = np.bincount(places, _marks(run.flags) - _marks(earlier_flags))
    for hour, change in zip(hours.tolist(), changes.tolist(), strict=True):
        if change:
            sql = "UPDATE reading_hours SET marked = marked + ? WHERE channel = ? AND time = ?"
            db.run(sql, int(change), channel, hour)


def rebuild(db: Store, channel: int, first: int, last: int) -> None:
    start, end = first - first % HOUR, last - last % HOUR + HOUR
    db.run("DELETE FROM reading_hours WHERE channel = ? AND time >= ? AND time < ? AND sealed = 0", channel, start, end)
    add(db, channel, rows.load(db, channel, start, end))


def are_sealed(db: Store, channel: int, times: Times) -> Mask:
    sql = "SELECT time FROM reading_hours WHERE channel = ? AND time > ? AND time <= ? AND sealed = 1"
    sealed = [hour for (hour,) in db.run(sql, channel, int(times[0]) - HOUR, int(times[-1]))]
    return np.isin(times - times % HOUR, sealed) if sealed else np.zeros(len(times), bool)


def _marks(flags: NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.array((flags & MARKED > 0) & (flags & HIDDEN == 0), np.int64)
