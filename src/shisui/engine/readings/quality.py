"""Which readings cannot be true, and which only look odd. An oxygen crash looks odd, so those stay visible."""

from collections.abc import Iterable
from enum import IntFlag
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.engine.readings.batch import Numbers, Times
from shisui.engine.readings.measures import OTHER, QUANTITIES


class Flag(IntFlag):
    OUT_OF_RANGE = 1
    EXCLUDED = 2
    SPIKE = 4
    STUCK = 8


HIDDEN = Flag.OUT_OF_RANGE | Flag.EXCLUDED
CONTEXT = 360  # neighbours on each side
_HOUR = 3_600_000
_FEWEST_STUCK = 12
_HUGE = 1e30  # the range of a probe that has none, so that no sum overflows
Mask = NDArray[np.bool_]
Places = NDArray[np.intp]


class Rules(NamedTuple):
    """One entry for each probe. Infinite where a check does not apply."""

    low: Numbers
    high: Numbers
    jump: Numbers
    believable_ms: Numbers  # for a value to stay the same
    floor: Numbers  # at which it may rest for any time
    ceiling: Numbers

    def can_stick(self, probes: Places, values: Numbers) -> Mask:
        is_sound = (values >= self.low[probes]) & (values <= self.high[probes])
        rests = (values <= self.floor[probes]) | (values >= self.ceiling[probes])
        can: Mask = np.isfinite(self.believable_ms[probes]) & is_sound & ~rests
        return can


def rules_of(probes: Iterable[tuple[str, float | None, float | None]]) -> Rules:
    """From each probe's quantity, lowest and highest possible value."""
    table = [
        (-_HUGE if low is None else low, _HUGE if high is None else high, *_habits(quantity))
        for quantity, low, high in probes
    ]
    return Rules(*np.array(table, np.float64).reshape(-1, len(Rules._fields)).T)


def flags(probes: Places, times: Times, values: Numbers, rules: Rules) -> NDArray[np.uint8]:
    """For readings in the order of their probes, which are places in the rules, and then of their times."""
    is_sound = (values >= rules.low[probes]) & (values <= rules.high[probes])
    marks: NDArray[np.uint8] = (~is_sound).view(np.uint8)
    marks[_spikes(probes, times, values, is_sound, rules)] = Flag.SPIKE
    for start, end in _stuck_runs(probes, times, values, rules):
        marks[start : end + 1] |= Flag.STUCK.value
    return marks


@cache
def _habits(quantity: str) -> tuple[float, ...]:
    measure = QUANTITIES.get(quantity, QUANTITIES[OTHER])
    floor, ceiling = measure.rests
    rests = -np.inf if floor is None else floor, np.inf if ceiling is None else ceiling
    return measure.jump or np.inf, (measure.stuck_hours or np.inf) * _HOUR, *rests


def _spikes(probes: Places, times: Times, values: Numbers, is_sound: Mask, rules: Rules) -> Places:
    """One reading that leaps away from both its neighbours, each within an hour of it."""
    with np.errstate(all="ignore"):
        steps = np.diff(values)
    jumps = rules.jump[probes[1:]]
    rises, falls = steps >= jumps, steps <= -jumps
    at = np.flatnonzero((rises[:-1] & falls[1:]) | (falls[:-1] & rises[1:])) + 1
    is_close = (times[at] - times[at - 1] <= _HOUR) & (times[at + 1] - times[at] <= _HOUR)
    is_close &= probes[at - 1] == probes[at + 1]
    return at[is_close & is_sound[at - 1] & is_sound[at] & is_sound[at + 1]]


def _stuck_runs(probes: Places, times: Times, values: Numbers, rules: Rules) -> Iterable[tuple[int, int]]:
    """The first and last position of each."""
    stays = (values[1:] == values[:-1]) & (probes[1:] == probes[:-1])
    edges = np.flatnonzero(np.diff(stays, prepend=False, append=False))
    is_long = edges[1::2] - edges[::2] >= _FEWEST_STUCK - 1
    starts, ends = edges[::2][is_long], edges[1::2][is_long]
    # A fast probe's neighbours do not reach back the whole time, and so many equal readings say as much.
    needed = rules.believable_ms[probes[starts]] / np.where(ends - starts >= CONTEXT, 6, 1)
    is_stuck = (times[ends] - times[starts] >= needed) & rules.can_stick(probes[starts], values[starts])
    return zip(starts[is_stuck].tolist(), ends[is_stuck].tolist(), strict=True)
