"""The stored readings on which the marks of a run depend, and those whose marks depend on it."""

from typing import NamedTuple

import numpy as np

from shisui.apps.sensors.storage import rows
from shisui.apps.sensors.storage.dialects import Store
from shisui.apps.sensors.storage.lineup import Ids, Lineup, spans_of
from shisui.engine.readings.quality import CONTEXT, Places
from shisui.engine.readings.runs import Mask, Run, joined

# A change can alter the marks of its neighbours, and theirs depend on their own neighbours.
_MOST = 2 * CONTEXT
_WIDENING = (2, 16, 96, _MOST)  # two tell a spike; more are needed only while they are all equal


class _Side(NamedTuple):
    """Of each channel's span."""

    nearest: Places
    size: Places
    equal: Places  # how many in a row have the nearest one's value


def surroundings(db: Store, lineup: Lineup, run: Run, limit: int) -> tuple[Run, Run]:
    """As much of the start of a run as has about `limit` stored readings among and around it, and those readings."""
    stored, wanted = run[:0], run
    for reach in _WIDENING:
        spans = spans_of(wanted)
        found = rows.around(db, spans.tolist(), reach, limit + 2 * reach)
        if len(found) == limit + 2 * reach:
            run = run[: np.searchsorted(lineup.keys_of(run), lineup.keys_of(found)[-reach])]
        kept = stored[~np.isin(stored.channels, spans[:, 0])]
        stored = joined(kept, found) if len(kept) else found
        wanted = run[np.isin(run.channels, _maybe_stuck(lineup, found, run, reach))]
        if not len(wanted):
            break
    return run, stored[np.argsort(stored.channels, kind="stable")]


def within_reach(lineup: Lineup, stored: Run, changed: Run) -> Mask:
    """Those that a change can mark or clear: on each side the nearest as a spike, and those equal to it as stuck."""
    before, after = _sides(lineup, stored, changed)
    starts, ends = before.nearest + 1 - _judged(before), after.nearest + _judged(after)
    size = len(stored) + 1
    is_near: Mask = np.cumsum(np.bincount(starts, minlength=size) - np.bincount(ends, minlength=size))[:-1] > 0
    return is_near


def _judged(side: _Side) -> Places:
    """Where the equal ones go on beyond those loaded, the farthest only serve as neighbours."""
    return np.where((side.equal == side.size) & (side.size >= _MOST), side.size - CONTEXT, side.equal)


def _maybe_stuck(lineup: Lineup, stored: Run, run: Run, reach: int) -> Ids:
    if not len(stored):
        return stored.channels
    nearest = np.concatenate([side.nearest[side.equal >= reach] for side in _sides(lineup, stored, run)])
    channels: Ids = stored.channels[nearest]
    return channels[lineup.rules.can_stick(lineup.places(channels), stored.values[nearest])]


def _sides(lineup: Lineup, stored: Run, run: Run) -> tuple[_Side, _Side]:
    channels, firsts, lasts = spans_of(run).T
    keys = lineup.keys_of(stored)
    starts, ends = np.searchsorted(keys, [lineup.keys(channels, firsts), lineup.keys(channels, lasts + 1)])
    lows, highs = np.searchsorted(stored.channels, [channels, channels + 1])
    differs = (stored.values[1:] != stored.values[:-1]) | (stored.channels[1:] != stored.channels[:-1])
    breaks = np.concatenate([[0], np.flatnonzero(differs) + 1, [len(stored)]])
    equal_from = breaks[np.searchsorted(breaks, starts) - 1].clip(lows, starts)
    equal_until = breaks[np.searchsorted(breaks[:-1], ends, "right")].clip(ends, highs)
    return _Side(starts - 1, starts - lows, starts - equal_from), _Side(ends, highs - ends, equal_until - ends)
