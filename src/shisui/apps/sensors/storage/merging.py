"""Puts readings among those that a channel has, keeping flags and roll-ups right. The caller holds its lock."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.storage import exclusions, hours, rows
from shisui.apps.sensors.storage.dialects import Store
from shisui.apps.sensors.storage.queries import HIDDEN, MARKED
from shisui.apps.sensors.storage.tally import Tally
from shisui.engine.readings import quality
from shisui.engine.readings.batch import Numbers, Times
from shisui.engine.readings.runs import Mask, Run

NEW_AT_ONCE = 20_000
STORED_AT_ONCE = 5_000
_HUGE = 1e30  # the range of a channel that has none, so that no sum overflows
# A change can alter the marks of its neighbours, and theirs depend on their own neighbours.
_NEIGHBOURS = 2 * quality.CONTEXT


class Merged(NamedTuple):
    tally: Tally
    is_held: Mask  # for each reading dealt with, whether the channel now has it


def merge(db: Store, channel: Channel, run: Run) -> Merged:
    """Deals with as much of the start of an ordered run as fits a short transaction."""
    run = run[:NEW_AT_ONCE]
    start = int(run.times[0])
    stored = rows.around(db, channel.pk, start, int(run.times[-1]) + 1, _NEIGHBOURS, STORED_AT_ONCE)
    if len(onward := stored.times[stored.times >= start]) >= STORED_AT_ONCE:
        run = run[: np.searchsorted(run.times, onward[STORED_AT_ONCE - 1], "right")]
    has_value = ~np.isnan(run.values)
    is_sealed = hours.are_sealed(db, channel.pk, run.times)
    is_new, is_held = ~is_sealed, ~is_sealed
    mended = np.zeros(0, np.intp)
    if len(onward):
        places = np.searchsorted(stored.times, run.times).clip(max=len(stored) - 1)
        is_taken = stored.times[places] == run.times
        mends = is_taken & has_value & np.isnan(stored.values[places])  # a value beats a refusal
        mended = places[mends]
        is_new &= ~is_taken | mends
        is_held &= is_new | run.repeats(stored[places])
    new = run if is_new.all() else run[is_new]
    if len(new):
        others = stored[np.delete(np.arange(len(stored)), mended)] if len(mended) else stored
        new = _add(db, channel, new, others, replacing=len(mended) > 0)
    tally = Tally(
        added=int((is_new & has_value).sum()),
        repeated=int(((is_held | is_sealed) & ~is_new & has_value).sum()),
        conflicting=int((~is_held & ~is_sealed & has_value).sum()),
        out_of_range=int(((new.flags & quality.Flag.OUT_OF_RANGE.value > 0) & ~np.isnan(new.values)).sum()),
    )
    return Merged(tally, is_held)


def refresh(db: Store, channel: Channel, first: int, last: int) -> None:
    """Works out flags and roll-ups again, after any change to the readings between two times."""
    stored = rows.around(db, channel.pk, first, last + 1, _NEIGHBOURS)
    if len(stored):
        flags = _flags(db, channel, stored.times, stored.values)
        differs = (stored.times >= first) & (stored.times <= last) & (flags != stored.flags)
        stored.flags[differs] = flags[differs]
        rows.save(db, channel.pk, stored[differs], replacing=True)
        _remark(db, channel, stored, flags, first, last)
    hours.rebuild(db, channel.pk, first, last)


def _add(db: Store, channel: Channel, new: Run, stored: Run, *, replacing: bool) -> Run:
    times, values = np.concatenate([stored.times, new.times]), np.concatenate([stored.values, new.values])
    order = np.argsort(times, kind="stable")
    flags = np.empty(len(times), np.uint8)
    flags[order] = _flags(db, channel, times[order], values[order])
    new = replace(new, flags=flags[len(stored) :])
    rows.save(db, channel.pk, new, replacing=replacing)
    hours.add(db, channel.pk, new)
    _remark(db, channel, stored, flags[: len(stored)], int(new.times[0]), int(new.times[-1]))
    return new


def _remark(db: Store, channel: Channel, stored: Run, flags: NDArray[np.uint8], first: int, last: int) -> None:
    """Changes only the marks: whether a reading is hidden does not depend on its neighbours."""
    start, end = np.searchsorted(stored.times, [first, last + 1])
    near = slice(start - _reach(stored.values[:start][::-1]), end + _reach(stored.values[end:]))
    stored, flags = stored[near], (flags[near] & MARKED | stored.flags[near] & HIDDEN).astype(np.uint8)
    if (differs := flags != stored.flags).any():
        changed = replace(stored, flags=flags)[differs]
        rows.save(db, channel.pk, changed, replacing=True)
        hours.remark(db, channel.pk, changed, stored.flags[differs])


def _reach(neighbours: Numbers) -> int:
    """How many of them a change can mark or clear: the nearest as a spike, and those equal to it as stuck."""
    if not len(neighbours):
        return 0
    if len(others := np.flatnonzero(neighbours != neighbours[0])):
        return int(others[0])
    return len(neighbours) if len(neighbours) < _NEIGHBOURS else len(neighbours) - quality.CONTEXT


def _flags(db: Store, channel: Channel, times: Times, values: Numbers) -> NDArray[np.uint8]:
    low, high = -_HUGE if channel.low is None else channel.low, _HUGE if channel.high is None else channel.high
    flags = quality.flags(times, values, quantity=channel.quantity, low=low, high=high)
    for period in exclusions.periods(db, channel.pk, int(times[0]), int(times[-1])):
        flags[slice(*np.searchsorted(times, period))] |= quality.Flag.EXCLUDED.value
    return flags
