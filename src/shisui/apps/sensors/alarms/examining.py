"""Judges a channel's new readings. Nothing is written here."""

import math
from typing import NamedTuple

from shisui.apps.sensors.alarms import pace
from shisui.apps.sensors.alarms.judging import Ended, Limits, Raised, Run
from shisui.apps.sensors.models import Rule, Watch
from shisui.apps.sensors.monitoring.periods import HOUR, MINUTE
from shisui.apps.sensors.storage.queries import Latest, Reading, flags_of, readings
from shisui.engine.readings.quality import HIDDEN, Flag

_PROBE = "probe"
_SOUND = Limits(high=0.5, fewest=3)  # of 1 for a reading that is out of range, and 0 for another
_MOST_AHEAD = 15 * MINUTE
_OLDEST_JUDGED = 6 * HOUR
_MOST_READINGS = 50_000
_HIDDEN, _OUT_OF_RANGE, _EXCLUDED = int(HIDDEN), int(Flag.OUT_OF_RANGE), int(Flag.EXCLUDED)  # an enum's `&` is slow


class Finding(NamedTuple):
    channel_id: int
    rule: Rule | None  # None for the probe
    event: Raised | Ended


def examine(watch: Watch, rules: list[Rule], latest: Latest, now: int, checked_at: int) -> list[Finding]:
    """Brings the watch up to date. A reading's age counts from the last check, so our own absence hides nothing."""
    oldest = max(checked_at - pace.current_for(watch), now - _OLDEST_JUDGED)
    is_calm = not (rules or latest.flags & _OUT_OF_RANGE or watch.runs.get(_PROBE))
    is_ahead = latest.time > now + _MOST_AHEAD
    unjudged = (watch.pk, max(watch.newest + 1, oldest), now + _MOST_AHEAD + 1)
    flagged = [] if is_calm and not is_ahead else flags_of(*unjudged, _MOST_READINGS)
    new = readings(*unjudged, limit=_MOST_READINGS, newest_first=True)[::-1] if rules else []
    runs = [(None, _probe_run(watch, flagged))] + [(rule, _rule_run(watch, rule, new, oldest)) for rule in rules]
    for _, run in runs:
        run.wait_until(now)
    watch.runs = {str(rule.pk) if rule else _PROBE: run.memory() for rule, run in runs}
    watch.due_at = min((run.deadline + 1 for _, run in runs if run.deadline is not None), default=None)
    _listen(watch, latest.time, (flagged[-1][0] if flagged else 0) if is_ahead else latest.time, now)
    return [Finding(watch.pk, rule, event) for rule, run in runs for event in run.events]


def _probe_run(watch: Watch, flagged: list[tuple[int, int]]) -> Run:
    """A reading with no value is flagged as out of range too."""
    run = Run(_SOUND, pace.usual_gap(watch), **watch.runs.get(_PROBE, {}))
    for time, flags in flagged:
        if not flags & _EXCLUDED:
            run.see(time, flags & _OUT_OF_RANGE)
    return run


def _rule_run(watch: Watch, rule: Rule, new: list[Reading], oldest: int) -> Run:
    low, high = -math.inf if rule.low is None else rule.low, math.inf if rule.high is None else rule.high
    run = Run(Limits(low, high, rule.hold_minutes * MINUTE), pace.usual_gap(watch), **watch.runs.get(str(rule.pk), {}))
    if str(rule.pk) not in watch.runs:  # a new rule starts from the present value, and not the next
        new = readings(watch.pk, max(watch.newest, oldest), watch.newest + 1) + new
    for reading in new:
        if not reading.flags & _HIDDEN:
            run.see(reading.time, reading.value)
    return run


def _listen(watch: Watch, latest: int, newest: int, now: int) -> None:
    """A device with a wrong clock cannot be judged in time, so it is let fall silent, which is told."""
    runs_ahead = latest > max(newest, watch.ahead, now + _MOST_AHEAD)
    is_expected = runs_ahead and watch.ahead > now
    if runs_ahead:
        watch.ahead = latest
    if newest > watch.newest:
        pace.note_delivery(watch, newest, now)
        is_expected |= pace.is_live(watch)
        if not runs_ahead and newest >= now - pace.current_for(watch):
            watch.heard_at = now
    if is_expected and watch.heard_at is None:
        watch.heard_at = now
    watch.silent_at = pace.silent_at(watch)
