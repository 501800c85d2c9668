"""The trend chart. Its points are a day's ordinal and a price."""

import datetime
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from django.utils.safestring import SafeString, mark_safe

from shisui.apps.prices.figures import Latest, Per, history
from shisui.engine.plotting import STROKES, Plot, Point, value_labels


@dataclass(frozen=True)
class Chart:
    svg: SafeString
    lines: list[Latest]
    left_out: list[Latest]  # in another unit, or with no price in the period
    first_date: datetime.date
    last_date: datetime.date


def trend(chosen: list[Latest], days: int, per: Per) -> Chart:
    """The period ends with the newest price in the first one's unit."""
    alike = [latest for latest in chosen if latest.unit == chosen[0].unit][: len(STROKES)]
    last_date = max(latest.date for latest in alike)
    first_date = last_date - datetime.timedelta(days=days)
    lines = [latest for latest in alike if latest.date >= first_date]
    svg = draw([_points(latest, first_date, per) for latest in lines], first_date.toordinal(), last_date.toordinal())
    return Chart(svg, lines, [latest for latest in chosen if latest not in lines], first_date, last_date)


def stretches(points: list[Point]) -> list[list[Point]]:
    """A line breaks where the series missed a turn, so that it never shows a price that nobody quoted."""
    steps = [after[0] - before[0] for before, after in pairwise(points)]
    longest = 1.5 * min(median_low(steps or [1]), 31)
    found = [points[:1]]
    for point, step in zip(points[1:], steps, strict=True):
        if step > longest:
            found.append([])
        found[-1].append(point)
    return found


def _points(latest: Latest, since: datetime.date, per: Per) -> list[Point]:
    prices = history(latest.series).filter(date__gte=since).order_by("date").values_list("date", "value")
    return [(day.toordinal(), per.convert(latest.series, value)) for day, value in prices]


def draw(lines: list[list[Point]], first: int, last: int) -> SafeString:
    prices = [price for line in lines for _, price in line]
    if not prices:
        return SafeString()
    days = [first + (last - first) * third // 3 for third in range(4)]
    dates = {day: datetime.date.fromordinal(day).strftime("%Y-%m" if last - first > 180 else "%m-%d") for day in days}
    plot = Plot((first, last), dates, value_labels(min(prices) * 0.97, max(prices) * 1.03))
    for line, stroke in zip(lines, STROKES, strict=False):
        plot.line(stretches(line), *stroke)
    return mark_safe(plot.svg())
