"""Runs of readings into and out of their table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.dialects import Row, Store
from shisui.apps.sensors.storage.queries import RAW
from shisui.engine.readings.runs import Run

_FEW = 8
_SELECT = f"SELECT time, value, {RAW}, binding, flags, text FROM readings WHERE channel = ?"
_REPLACE = "ON CONFLICT (channel, time) DO UPDATE SET " + ", ".join(
    f"{name} = excluded.{name}" for name in ("value", "raw", "text", "binding", "flags")
)


def load(db: Store, channel: int, start: int, end: int, limit: int = END_OF_TIME) -> Run:
    return _run(db.run(f"{_SELECT} AND time >= ? AND time < ? ORDER BY time LIMIT ?", channel, start, end, limit))


def of_binding(db: Store, channel: int, binding: int, start: int, end: int, limit: int) -> Run:
    sql = f"{_SELECT} AND binding = ? AND time >= ? AND time < ? ORDER BY time LIMIT ?"
    return _run(db.run(sql, channel, binding, start, end, limit))


def around(db: Store, channel: int, start: int, end: int, neighbours: int, limit: int = END_OF_TIME) -> Run:
    """Up to `limit` readings of a period, with its neighbours on each side: a few, or up to `neighbours` if equal."""
    before = _neighbours(db, "time < ? ORDER BY time DESC", channel, start, neighbours)
    within = db.run(f"{_SELECT} AND time >= ? AND time < ? ORDER BY time LIMIT ?", channel, start, end, limit)
    end = within[-1][0] + 1 if len(within) == limit else end
    after = _neighbours(db, "time >= ? ORDER BY time", channel, end, neighbours)
    return _run(before[::-1] + within + after)


def save(db: Store, channel: int, run: Run, *, replacing: bool) -> None:
    if not len(run):
        return
    columns = {"channel": channel, "time": run.times.tolist(), "value": run.values.tolist()}
    columns |= {"binding": _compact(run.bindings), "flags": _compact(run.flags)}
    if run.texts is not None:
        columns |= {"raw": run.raw.tolist(), "text": run.texts.tolist()}
    elif not (same := run.raw == run.values).all():
        columns["raw"] = np.where(same, np.nan, run.raw).tolist()
    db.insert("readings", columns, _REPLACE if replacing else "")


def delete(db: Store, channel: int, run: Run) -> None:
    for at in range(0, len(run), 500):
        times = run.times[at : at + 500].tolist()
        db.run(f"DELETE FROM readings WHERE channel = ? AND time IN ({','.join('?' * len(times))})", channel, *times)


def _neighbours(db: Store, side: str, channel: int, time: int, most: int) -> list[Row]:
    sql = f"{_SELECT} AND {side} LIMIT ?"
    few = db.run(sql, channel, time, _FEW)
    return db.run(sql, channel, time, most) if len(few) == _FEW and len({row[1] for row in few}) == 1 else few


def _compact(column: NDArray[Any]) -> Any:
    return column[0].item() if (column == column[0]).all() else column.tolist()


def _run(rows: list[Row]) -> Run:
    times, values, raw, bindings, flags, texts = zip(*rows, strict=True) if rows else [()] * 6
    return Run(
        np.array(times, np.int64),
        np.array(values, np.float64),
        np.array(raw, np.float64),
        np.array(bindings, np.int64),
        np.array(flags, np.uint8),
        None if texts.count(None) == len(texts) else np.array(texts, object),
    )
