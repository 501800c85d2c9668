"""Two questions for the store that only the pages ask."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from shisui.apps.sensors.monitoring.periods import Period
from shisui.apps.sensors.storage.database import END_OF_TIME, store
from shisui.apps.sensors.storage.queries import HIDDEN

_TURNS = 12
_MOST_LOOKED_AT = 600_000  # a year of minutes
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
    sql = (
        f"SELECT count(*), count(nullif(flags & {HIDDEN}, 0)) FROM (SELECT flags FROM readings "
        "WHERE channel = ? AND time >= ? AND time < ? ORDER BY time DESC LIMIT ?) newest"
    )
    share = _MOST_LOOKED_AT // max(len(channel_ids), 1)
    counts = [store().run(sql, channel, period.start, period.end, share)[0] for channel in channel_ids]
    return LeftOut(sum(hidden for _, hidden in counts), all(seen < share for seen, _ in counts))
