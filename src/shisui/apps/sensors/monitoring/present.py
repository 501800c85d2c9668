"""Each channel's newest value, and whether it can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from shisui.apps.sensors.alarms.pace import usual_gap
from shisui.apps.sensors.alarms.state import open_alarms
from shisui.apps.sensors.models import Alarm, Binding, Channel, Watch
from shisui.apps.sensors.monitoring import gauging
from shisui.apps.sensors.monitoring.marks import marks_of
from shisui.apps.sensors.monitoring.periods import DAY, HOUR, MINUTE, moment_of, now
from shisui.apps.sensors.storage import queries

_NEVER_STALE_WITHIN = 15 * MINUTE
_ALWAYS_STALE_AFTER = 2 * DAY
_MISSED_TURNS = 3
_STUCK_SEEN_WITHIN = 3 * HOUR  # the newest readings of a fast probe are marked some minutes late


@dataclass(frozen=True)
class Present:
    channel: Channel
    alarms: list[Alarm]
    value: float | None = None  # the newest that is neither excluded nor out of range
    time: datetime | None = None  # of that value
    age_ms: int = 0
    is_stale: bool = False
    marks: Sequence[str] = ()  # of the very newest reading
    doubted_source: int | None = None  # the one whose unit for this channel is only a guess

    @property
    def age(self) -> str:
        if self.age_ms < -5 * MINUTE:
            return _("The device's clock is ahead")
        if self.age_ms < MINUTE:
            return _("Just now")
        if self.age_ms < 2 * HOUR:
            return _("%(count)s min ago") % {"count": self.age_ms // MINUTE}
        if self.age_ms < 2 * DAY:
            return _("%(count)s h ago") % {"count": self.age_ms // HOUR}
        return _("%(count)s days ago") % {"count": self.age_ms // DAY}


def present(channels: Sequence[Channel]) -> list[Present]:
    ids = [channel.pk for channel in channels]
    latest, alarms, turns, at = queries.latest(ids), open_alarms(ids), _turns(ids), now()
    stuck = queries.stuck_values(ids, at - _STUCK_SEEN_WITHIN)
    guessed = Binding.objects.filter(channel__in=ids, source__removed=False).exclude(doubt="")
    doubted = dict(guessed.values_list("channel", "source"))

    def of(channel: Channel) -> Present:
        raised, newest = alarms.get(channel.pk, []), latest.get(channel.pk)
        if newest is None:
            return Present(channel, raised)
        if newest.good_time is None:
            return Present(channel, raised, marks=marks_of(newest.flags))
        age = at - newest.good_time
        patience = min(max(_MISSED_TURNS * turns.get(channel.pk, 0), _NEVER_STALE_WITHIN), _ALWAYS_STALE_AFTER)
        time = moment_of(newest.good_time)
        marks = marks_of(newest.flags) or (("stuck",) if (channel.pk, newest.value) in stuck else ())
        return Present(channel, raised, newest.good_value, time, age, age > patience, marks, doubted.get(channel.pk))

    return [of(channel) for channel in channels]


def _turns(ids: list[int]) -> dict[int, int]:
    """A logger that reads each minute and delivers each hour is not late after a quarter of one."""
    turns = gauging.cadences(ids)
    for watch in Watch.objects.filter(pk__in=ids).only("gaps"):
        turns[watch.pk] = max(turns.get(watch.pk, 0), usual_gap(watch))
    return turns
