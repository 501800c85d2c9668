"""Lays several channels end to end on one line, so that one search or sort serves them all."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from shisui.engine.readings import quality
from shisui.engine.readings.quality import Places
from shisui.engine.readings.runs import Mask, Run

_LANE = 2**44  # milliseconds for each channel: until the year 2527
Ids = NDArray[np.int64]
Described = tuple[int, str, float | None, float | None]  # a channel's id, quantity, low and high


class Lineup:
    def __init__(self, channels: Iterable[Described]) -> None:
        in_order = sorted(channels, key=lambda channel: channel[0])
        self._ids = np.array([channel[0] for channel in in_order], np.int64)
        self.rules = quality.rules_of(channel[1:] for channel in in_order)

    def places(self, channels: Ids) -> Places:
        return np.searchsorted(self._ids, channels)

    def keys(self, channels: Ids, times: NDArray[np.int64]) -> NDArray[np.int64]:
        """Numbers in the order of channel and then time."""
        keys: NDArray[np.int64] = self.places(channels) * _LANE + times
        return keys

    def keys_of(self, run: Run) -> NDArray[np.int64]:
        return self.keys(run.channels, run.times)

    def covered(self, run: Run, periods: list[tuple[int, int, int]]) -> Mask:
        """Which readings lie in any of the periods: a channel, start and end each, in order and not overlapping."""
        if not periods:
            return np.zeros(len(run), bool)
        table = np.array(periods, np.int64)
        edges = self.keys(table[:, :1], table[:, 1:].clip(0, _LANE - 1)).ravel()
        is_inside: Mask = np.searchsorted(edges, self.keys_of(run), "right") % 2 == 1
        return is_inside


def spans_of(run: Run) -> NDArray[np.int64]:
    """A row for each channel of an ordered run: its id, and its first and last time."""
    edges = np.flatnonzero(run.channels[1:] != run.channels[:-1])
    firsts, lasts = np.append(0, edges + 1), np.append(edges, len(run) - 1)
    return np.column_stack([run.channels[firsts], run.times[firsts], run.times[lasts]])
