"""Which readings cannot be true, and which only look odd. An oxygen crash looks odd, so those stay visible."""

from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from shisui.engine.readings.batch import Numbers, Times
from shisui.engine.readings.measures import OTHER, QUANTITIES, Quantity


class Flag(IntFlag):
    OUT_OF_RANGE = 1
    EXCLUDED = 2
    SPIKE = 4
    STUCK = 8


HIDDEN = Flag.OUT_OF_RANGE | Flag.EXCLUDED
CONTEXT = 360  # neighbours on each side
_HOUR = 3_600_000
_FEWEST_STUCK = 12


def flags(times: Times, values: Numbers, *, quantity: str, low: float | None, high: float | None) -> NDArray[np.uint8]:
    """For readings in the order of their times."""
    is_sound = np.isfinite(values)
    if low is not None:
        is_sound &= values >= low
    if high is not None:
        is_sound &= values <= high
    marks = (~is_sound).view(np.uint8)
    measure = QUANTITIES.get(quantity, QUANTITIES[OTHER])
    if measure.jump and len(values) > 2:
        marks[_spikes(times, values, is_sound, measure.jump)] = Flag.SPIKE
    if measure.stuck_hours and len(values) >= _FEWEST_STUCK:
        starts, ends = _stuck_runs(times, values, is_sound, measure, measure.stuck_hours * _HOUR)
        if len(starts):
            lengths = np.diff(np.column_stack([starts, ends + 1]).ravel(), prepend=0, append=len(values))
            marks |= np.repeat(np.resize(np.array([0, Flag.STUCK], np.uint8), len(lengths)), lengths)
    return marks


def _spikes(times: Times, values: Numbers, is_sound: NDArray[np.bool_], jump: float) -> NDArray[np.intp]:
    """One reading that leaps away from both its neighbours, each within an hour of it."""
    with np.errstate(all="ignore"):
        steps = np.diff(values)
    rises, falls = steps >= jump, steps <= -jump
    at = np.flatnonzero((rises[:-1] & falls[1:]) | (falls[:-1] & rises[1:])) + 1
    is_close = (times[at] - times[at - 1] <= _HOUR) & (times[at + 1] - times[at] <= _HOUR)
    return at[is_close & is_sound[at - 1] & is_sound[at] & is_sound[at + 1]]


def _stuck_runs(
    times: Times, values: Numbers, is_sound: NDArray[np.bool_], measure: Quantity, believable_ms: float
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first and last position of each."""
    edges = np.flatnonzero(np.diff(values[1:] == values[:-1], prepend=False, append=False))
    is_long = edges[1::2] - edges[::2] >= _FEWEST_STUCK - 1
    starts, ends = edges[::2][is_long], edges[1::2][is_long]
    # A fast probe's neighbours do not reach back the whole time, and so many equal readings say as much.
    needed = np.where(ends - starts >= CONTEXT, believable_ms / 6, believable_ms)
    is_stuck = (times[ends] - times[starts] >= needed) & is_sound[starts]
    floor, ceiling = measure.rests
    if floor is not None:
        is_stuck &= values[starts] > floor
    if ceiling is not None:
        is_stuck &= values[starts] < ceiling
    return starts[is_stuck], ends[is_stuck]
