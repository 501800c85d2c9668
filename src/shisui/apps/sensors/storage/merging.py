"""Puts readings among those that their channels have, keeping flags and roll-ups right. Call it in a transaction."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.apps.sensors.storage import exclusions, hours, rows
from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.dialects import Store
from shisui.apps.sensors.storage.lineup import Lineup, spans_of
from shisui.apps.sensors.storage.neighbours import surroundings, within_reach
from shisui.apps.sensors.storage.queries import HIDDEN, MARKED
from shisui.apps.sensors.storage.tally import Tally
from shisui.engine.readings import quality
from shisui.engine.readings.runs import Mask, Run, joined

NEW_AT_ONCE = 20_000
STORED_AT_ONCE = 5_000


class Merged(NamedTuple):
    tally: Tally
    is_held: Mask  # for each reading dealt with, whether its channel now has it
    changed: list[int]  # the channels that gained a value


def merge(db: Store, lineup: Lineup, run: Run) -> Merged:
    """Deals with as much of the start of a run, ordered by channel and time, as fits a short transaction."""
    run = _portion(run, db.channels_at_once)
    db.lock(*spans_of(run)[:, 0].tolist())
    run, stored = surroundings(db, lineup, run, STORED_AT_ONCE)
    has_value = ~np.isnan(run.values)
    is_sealed = lineup.covered(run, hours.sealed(db, spans_of(run).tolist()))
    is_new, is_held = ~is_sealed, ~is_sealed
    keys, stored_keys = lineup.keys_of(run), lineup.keys_of(stored)
    places = np.searchsorted(keys, stored_keys).clip(max=len(run) - 1)
    twins = np.flatnonzero(keys[places] == stored_keys)
    taken = places[twins]
    mends = has_value[taken] & np.isnan(stored.values[twins]) & ~is_sealed[taken]  # a value beats a refusal
    is_new[taken] = mends
    is_held[taken] &= mends | run[taken].repeats(stored[twins])
    new = run if is_new.all() else run[is_new]
    if len(new):
        others = stored[np.delete(np.arange(len(stored)), twins[mends])]
        new = _add(db, lineup, new, others, replacing=bool(mends.any()))
    tally = Tally(
        added=int((is_new & has_value).sum()),
        repeated=int(((is_held | is_sealed) & ~is_new & has_value).sum()),
        conflicting=int((~is_held & ~is_sealed & has_value).sum()),
        out_of_range=int(((new.flags & quality.Flag.OUT_OF_RANGE.value > 0) & ~np.isnan(new.values)).sum()),
    )
    gained = run.channels[is_new & has_value]
    return Merged(tally, is_held, gained[np.diff(gained, prepend=-1) > 0].tolist())


def refresh(db: Store, lineup: Lineup, changed: Run) -> None:
    """Works out flags and roll-ups again, after any change to a run of one channel, whose lock the caller holds."""
    [(channel, first, last)] = spans_of(changed).tolist()
    _, stored = surroundings(db, lineup, changed, END_OF_TIME)
    if len(stored):
        flags = _flags(db, lineup, stored)
        differs = (stored.times >= first) & (stored.times <= last) & (flags != stored.flags)
        stored.flags[differs] = flags[differs]
        rows.save(db, stored[differs], replacing=True)
        _remark(db, lineup, stored, flags, changed)
    hours.rebuild(db, channel, first, last)


def _portion(run: Run, most_channels: int) -> Run:
    """It ends with a whole channel if it can, since the rows of a single channel are quicker to insert."""
    channels = np.append(run.channels[: NEW_AT_ONCE + 1], -1)[: NEW_AT_ONCE + 1]
    ends = np.flatnonzero(np.diff(channels))[:most_channels] + 1
    return run[: ends[-1] if len(ends) else NEW_AT_ONCE]


def _add(db: Store, lineup: Lineup, new: Run, stored: Run, *, replacing: bool) -> Run:
    both = joined(stored, new)
    order = np.argsort(lineup.keys_of(both), kind="stable")
    flags = np.empty(len(both), np.uint8)
    flags[order] = _flags(db, lineup, both[order])
    new = replace(new, flags=flags[len(stored) :])
    rows.save(db, new, replacing=replacing)
    hours.add(db, new)
    _remark(db, lineup, stored, flags[: len(stored)], new)
    return new


def _remark(db: Store, lineup: Lineup, stored: Run, flags: NDArray[np.uint8], cause: Run) -> None:
    """Changes only the marks: whether a reading is hidden does not depend on its neighbours."""
    flags = (flags & MARKED | stored.flags & HIDDEN).astype(np.uint8)
    differs = flags != stored.flags
    if differs.any() and (differs := differs & within_reach(lineup, stored, cause)).any():
        changed = replace(stored, flags=flags)[differs]
        rows.save(db, changed, replacing=True)
        hours.remark(db, changed, stored.flags[differs])


def _flags(db: Store, lineup: Lineup, run: Run) -> NDArray[np.uint8]:
    flags = quality.flags(lineup.places(run.channels), run.times, run.values, lineup.rules)
    flags[lineup.covered(run, exclusions.of_spans(db, spans_of(run).tolist()))] |= quality.Flag.EXCLUDED.value
    return flags
