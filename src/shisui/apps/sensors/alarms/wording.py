"""The title holds the place and the fault, since an SMS keeps little of the body."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.sensors.models import Alarm

_MOST_NAMED = 10


class Words(NamedTuple):
    title: str
    body: str


def warning(alarm: Alarm) -> Words:
    title = _("Alarm, now over: %(place)s %(fault)s") if alarm.ended_at else _("Alarm: %(place)s %(fault)s")
    return _words(alarm, title)


def escalation(alarm: Alarm) -> Words:
    return _words(alarm, _("Nobody has acknowledged: %(place)s %(fault)s"))


def recovery(alarm: Alarm) -> Words:
    if alarm.kind == Alarm.Kind.SILENCE:
        return _words(alarm, _("Recovered: %(place)s is sending readings again"))
    return _words(alarm, _("Recovered: %(place)s %(name)s is back to normal"))


def _words(alarm: Alarm, title: str) -> Words:
    if alarm.ended_at:
        lines = [_("From %(start)s to %(end)s.") % {"start": _time(alarm.began_at), "end": _time(alarm.ended_at)}]
    else:
        lines = [_("Since %(start)s.") % {"start": _time(alarm.began_at)}]
    if alarm.kind == Alarm.Kind.SILENCE and not alarm.ended_at:
        lines.append(_("No current readings are arriving. Check the device's power, network and clock."))
    if alarm.channel_count > 1:
        names = alarm.channels.values_list("name", flat=True)[:_MOST_NAMED]
        lines.append("、".join(names) + ("…" if alarm.channel_count > _MOST_NAMED else ""))
    lines.append(str(alarm.channel.point.site.enterprise))
    return Words(title % {"place": alarm.place, "fault": alarm, "name": alarm.channel.name}, "\n".join(lines))


def _time(at: datetime) -> str:
    return f"{timezone.localtime(at):%m-%d %H:%M}"
