"""Questions for the store that only the pages ask."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from shisui.apps.sensors.monitoring.periods import Period
from shisui.apps.sensors.storage.database import END_OF_TIME, store
from shisui.apps.sensors.storage.queries import HIDDEN

_TURNS = 12
_MOST_LOOKED_AT = 200_000
_WITHIN = "FROM readings WHERE channel = ? AND time >= ? AND time < ?"
_NTH_NEWEST = "(SELECT time FROM readings WHERE channel = c.channel AND time < ? ORDER BY time DESC LIMIT 1 OFFSET {})"


class LeftOut(NamedTuple):
    readings: int
    is_all: bool


def cadences(channel_ids: Sequence[int], before: int = END_OF_TIME) -> dict[int, int]:
    """The usual time between a channel's last readings, for each that has two."""
    if not channel_ids:
        return {}
    newest, places = ", ".join(map(_NTH_NEWEST.format, range(_TURNS))), ",".join("?" * len(channel_ids))
    sql = f"SELECT channel, {newest} FROM reading_changes c WHERE channel IN ({places})"
    return {
        channel: median_low(later - earlier for later, earlier in pairwise(times) if earlier is not None)
        for channel, *times in store().run(sql, *[before] * _TURNS, *channel_ids)
        if times[1] is not None
    }


def left_out(channel_ids: Sequence[int], period: Period) -> LeftOut:
    """The roll-ups do not count hidden readings, so in a very full period only the newest are looked at."""
    share, hidden, is_all = _MOST_LOOKED_AT // max(len(channel_ids), 1), 0, True
    for channel in channel_ids:
        beyond = _time_after_skipping(channel, period, share)
        start = period.start if beyond is None else beyond + 1
        [(count,)] = store().run(f"SELECT count(*) {_WITHIN} AND flags & {HIDDEN} > 0", channel, start, period.end)
        hidden, is_all = hidden + count, is_all and beyond is None
    return LeftOut(hidden, is_all)


def are_more_than(most: int, channel_ids: Sequence[int], period: Period) -> bool:
    sql = f"SELECT count(*) FROM (SELECT 1 {_WITHIN} AND value IS NOT NULL LIMIT ?) counted"
    for channel in channel_ids:
        most -= store().run(sql, channel, period.start, period.end, most + 1)[0][0]
        if most < 0:
            return True
    return False


def _time_after_skipping(channel: int, period: Period, newest: int) -> int | None:
    sql = f"SELECT time {_WITHIN} ORDER BY time DESC LIMIT 1 OFFSET ?"
    return next((time for (time,) in store().run(sql, channel, period.start, period.end, newest)), None)
