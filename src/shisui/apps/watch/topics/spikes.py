"""Days that stand out from the four weeks before them."""

import datetime
import math
from dataclasses import dataclass
from statistics import fmean, pvariance

from shisui.apps.watch.topics.figures import Day

BASELINE_DAYS = 28
_LEAST_BASELINE_DAYS = 7
_LEAST_COUNT = 5
_LEAST_RISE = 1.5
_DEVIATIONS = 3


@dataclass(frozen=True)
class Spike:
    date: datetime.date
    count: int
    usual: float
    of_incidents: bool  # or else of all hits


def spikes_in(days: list[Day], start: datetime.date) -> list[Spike]:
    """`days` should begin `BASELINE_DAYS` before `start`. Those before the first hit are no baseline."""
    days = days[next((number for number, day in enumerate(days) if day.hits), len(days)) :]
    spikes = []
    for number, day in enumerate(days):
        before = days[max(number - BASELINE_DAYS, 0) : number]
        if day.date >= start and len(before) >= _LEAST_BASELINE_DAYS:
            incidents, hits = [each.incidents for each in before], [each.hits for each in before]
            if _stands_out(day.incidents, incidents):
                spikes.append(Spike(day.date, day.incidents, fmean(incidents), of_incidents=True))
            elif _stands_out(day.hits, hits):
                spikes.append(Spike(day.date, day.hits, fmean(hits), of_incidents=False))
    return spikes


def _stands_out(count: int, before: list[int]) -> bool:
    # Chance alone gives counts a variance equal to their mean, however steady the last weeks were.
    usual = fmean(before)
    is_large = count >= max(_LEAST_COUNT, _LEAST_RISE * usual)
    return is_large and count > usual + _DEVIATIONS * math.sqrt(max(pvariance(before), usual))
