"""Runs of readings into and out of their table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.dialects import Row, Span, Store
from shisui.apps.sensors.storage.queries import RAW
from shisui.apps.sources.batches import batched
from shisui.engine.readings.runs import Run

_COLUMNS = f"channel, time, value, {RAW}, binding, flags, text"
_SELECT = f"SELECT {_COLUMNS} FROM readings WHERE channel = ?"
_REPLACE = "ON CONFLICT (channel, time) DO UPDATE SET " + ", ".join(
    f"{name} = excluded.{name}" for name in ("value", "raw", "text", "binding", "flags")
)


def load(db: Store, channel: int, start: int, end: int, limit: int = END_OF_TIME) -> Run:
    return _run(db.run(f"{_SELECT} AND time >= ? AND time < ? ORDER BY time LIMIT ?", channel, start, end, limit))


def of_binding(db: Store, channel: int, binding: int, start: int, end: int, limit: int) -> Run:
    sql = f"{_SELECT} AND binding = ? AND time >= ? AND time < ? ORDER BY time LIMIT ?"
    return _run(db.run(sql, channel, binding, start, end, limit))


def around(db: Store, spans: Sequence[Span], neighbours: int, limit: int) -> Run:
    """The readings of each span, with its neighbours on each side."""
    farthest = f"(SELECT time FROM readings WHERE channel = span.id AND {{}} LIMIT 1 OFFSET {neighbours - 1})"
    before = farthest.format("time < span.first ORDER BY time DESC")
    after = farthest.format("time > span.last ORDER BY time")
    condition = f"time >= coalesce({before}, 0) AND time <= coalesce({after}, {END_OF_TIME})"
    return _run(db.each(spans, _COLUMNS, "readings", condition, limit))


def save(db: Store, run: Run, *, replacing: bool) -> None:
    if not len(run):
        return
    columns = {"channel": _compact(run.channels), "time": run.times.tolist(), "value": run.values.tolist()}
    columns |= {"binding": _compact(run.bindings), "flags": _compact(run.flags)}
    needs_raw = run.raw != run.values
    if run.texts is not None:
        needs_raw |= np.not_equal(run.texts, np.array(None))
        columns["text"] = run.texts.tolist()
    if needs_raw.any():
        columns["raw"] = np.where(needs_raw, run.raw, np.nan).tolist()
    db.insert("readings", columns, _REPLACE if replacing else "")


def delete(db: Store, channel: int, run: Run) -> None:
    for times in batched(run.times.tolist(), 500):
        db.run(f"DELETE FROM readings WHERE channel = ? AND time IN ({','.join('?' * len(times))})", channel, *times)


def _compact(column: NDArray[Any]) -> Any:
    return column[0].item() if (column == column[0]).all() else column.tolist()


def _run(rows: list[Row]) -> Run:
    channels, times, values, raw, bindings, flags, texts = zip(*rows, strict=True) if rows else [()] * 7
    return Run(
        np.array(channels, np.int64),
        np.array(times, np.int64),
        np.array(values, np.float64),
        np.array(raw, np.float64),
        np.array(bindings, np.int64),
        np.array(flags, np.uint8),
        None if texts.count(None) == len(texts) else np.array(texts, object),
    )
