"""Traces drawn: those in one unit together, and the charts stacked on one time axis."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.safestring import SafeString, mark_safe

from shisui.apps.sensors.monitoring.periods import DAY, HOUR, MINUTE, Period, midnight, moment_of, start_of
from shisui.apps.sensors.monitoring.traces import Trace
from shisui.apps.sources.batches import batched
from shisui.engine.plotting import STROKES, Plot, value_labels
from shisui.engine.readings.measures import OTHER

_ALARM, _MARK = "#a82a1c", "#e07b00"
_LARGEST = 1e30  # a channel with no range takes any number, and the difference of two must still be one
_MOST_LABELS = 5
_LABEL_STEPS = (
    *(count * MINUTE for count in (1, 2, 5, 15, 30)),
    *(count * HOUR for count in (1, 2, 3, 6, 12)),
    *(count * DAY for count in (1, 2, 4, 7, 14, 21)),
)


@dataclass(frozen=True)
class Chart:
    svg: SafeString  # empty when there is nothing to draw
    lines: list[tuple[Trace, tuple[str, str]]]  # each with its stroke


def charts(traces: Sequence[Trace], period: Period, limits: Sequence[float] = ()) -> list[Chart]:
    alike: dict[object, list[Trace]] = defaultdict(list)
    for trace in traces:
        channel = trace.channel
        alike[channel.pk if channel.quantity == OTHER else channel.unit or channel.quantity].append(trace)
    groups = [group for same in alike.values() for group in batched(same, len(STROKES))]
    labels = [_value_labels(group, limits) for group in groups]
    longest = max((len(text) for each in labels for text in each.values()), default=0)
    found = []
    for group, values in zip(groups, labels, strict=True):
        lines, svg = list(zip(group, STROKES, strict=False)), ""
        if values:
            plot = Plot((period.start, period.end), _time_labels(period), values, longest)
            for trace, stroke in lines:
                _draw(plot, trace, period, *stroke)
            for limit in limits:
                plot.level(_bounded(limit), _ALARM)
            svg = plot.svg()
        found.append(Chart(mark_safe(svg), lines))
    return found


def _draw(plot: Plot, trace: Trace, period: Period, colour: str, dashes: str) -> None:
    lines, marks = [], []
    for stretch in trace.stretches:
        placed = [(_middle(bucket.time, trace.step, period), bucket) for bucket in stretch]
        lines.append([(x, _bounded(bucket.mean)) for x, bucket in placed])
        if any(bucket.low < bucket.high for _, bucket in placed):
            lows = [(x, _bounded(bucket.low)) for x, bucket in placed]
            plot.band(lows, [(x, _bounded(bucket.high)) for x, bucket in placed], colour)
        for x, bucket in placed:
            if bucket.marked:
                is_upwards = bucket.high - bucket.mean > bucket.mean - bucket.low
                marks.append((x, _bounded(bucket.high if is_upwards else bucket.low)))
    if lines:
        plot.line(lines, colour, dashes)
    plot.dots(marks, _MARK, 2.6)


def _middle(start: int, length: int, period: Period) -> int:
    return (max(start, period.start) + min(start + length, period.end)) // 2


def _bounded(value: float) -> float:
    return value if abs(value) < _LARGEST else math.copysign(_LARGEST, value)


def _value_labels(traces: Sequence[Trace], limits: Sequence[float]) -> dict[float, str]:
    values = [value for trace in traces if trace.summary for value in (trace.summary.low, trace.summary.high)]
    if not values:
        return {}
    least, most = _bounded(min(*values, *limits)), _bounded(max(*values, *limits))
    size = max(abs(least), abs(most))
    if most - least <= max(size * 1e-6, 1e-9):  # a flat line goes in the middle
        room = max(size / 20, 0.5)
        return value_labels(least - room, most + room)
    return value_labels(least, most)


def _time_labels(period: Period) -> dict[int, str]:
    """On round hours, days or months."""
    if step := next((step for step in _LABEL_STEPS if period.length / step <= _MOST_LABELS), None):
        times = [time for time in range(midnight(period.start), period.end + 1, step) if time >= period.start]
        return {time: moment_of(time).strftime("%m-%d" if time == midnight(time) else "%H:%M") for time in times}
    first, last = (moment.year * 12 + moment.month - 1 for moment in (period.first, period.last))
    every = next(count for count in (1, 2, 3, 6, 12, 24, 60, 120, 240, 1200) if (last - first) / count <= 4)
    months = [date(month // 12, month % 12 + 1, 1) for month in range(first + 1, last + 1) if month % every == 0]
    return {start_of(month): month.strftime("%Y-%m" if every < 12 else "%Y") for month in months}
