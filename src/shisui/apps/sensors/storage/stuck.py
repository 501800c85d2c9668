"""Marks a fast probe as stuck from its hourly roll-ups, since storing a push looks back only minutes."""

import numpy as np

from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.monitoring.periods import DAY, HOUR, now
from shisui.apps.sensors.storage.database import store
from shisui.apps.sensors.storage.queries import HIDDEN, MARKED
from shisui.engine.readings import quality
from shisui.engine.readings.measures import QUANTITIES

_LOOKS_BACK = 2 * DAY
_STUCK = quality.Flag.STUCK.value
_HOURS = "SELECT time, low, high, count, marked FROM reading_hours WHERE channel = ? AND time >= ? AND sealed = 0"
_SHOWN_IN_HOUR = f"FROM readings WHERE channel = ? AND time >= ? AND time < ? AND flags & {HIDDEN} = 0"


def mark_stuck() -> None:
    can_stick = [key for key, quantity in QUANTITIES.items() if quantity.stuck_hours]
    for channel, quantity in Channel.objects.filter(quantity__in=can_stick).values_list("pk", "quantity"):
        for hour, value in _unmarked_stuck_hours(channel, quantity):
            _mark(channel, hour, value)


def _unmarked_stuck_hours(channel: int, quantity: str) -> list[tuple[int, float]]:
    """Of the newest hours, which have all held one value."""
    flat = []
    hours = store().run(f"{_HOURS} ORDER BY time DESC", channel, now() - _LOOKS_BACK)
    for hour in hours:
        if not hour[1] == hour[2] == hours[0][1]:
            break
        flat.append(hour)
    if len(flat) < 2 or sum(count for *_, count, _marked in flat) <= quality.CONTEXT:
        return []
    value, size = flat[0][1], quality.CONTEXT + 1
    times = np.linspace(flat[-1][0] + HOUR, flat[0][0], size, dtype=np.int64)  # the least that they can span
    rules = quality.rules_of([(quantity, None, None)])
    if not quality.flags(np.zeros(size, np.intp), times, np.full(size, value), rules)[0] & _STUCK:
        return []
    return [(time, value) for time, *_, count, marked in flat if marked < count]


def _mark(channel: int, hour: int, value: float) -> None:
    db, period = store(), (channel, hour, hour + HOUR)
    with db.writing():
        db.lock(channel)
        db.run(
            f"UPDATE readings SET flags = {_STUCK} WHERE channel = ? AND time >= ? AND time < ? "
            "AND flags = 0 AND value = ?",
            *period,
            value,
        )
        db.run(
            f"UPDATE reading_hours SET marked = (SELECT count(*) {_SHOWN_IN_HOUR} AND flags & {MARKED} > 0) "
            "WHERE channel = ? AND time = ? AND sealed = 0",
            *period,
            channel,
            hour,
        )
