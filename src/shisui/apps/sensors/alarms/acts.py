"""What people do to alarms and rules."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from shisui.apps.accounts import audit
from shisui.apps.accounts.models import User
from shisui.apps.sensors.alarms.silence import end_silences
from shisui.apps.sensors.alarms.turns import turn
from shisui.apps.sensors.models import Alarm, Channel, Roster, Rule, Site, Watch
from shisui.apps.sensors.monitoring.periods import now as now_ms


def acknowledge(person: User, alarm: Alarm, note: str = "") -> None:
    """The first person to do so is the one on record."""
    unacknowledged = Alarm.objects.filter(pk=alarm.pk, acknowledged_at=None)
    with transaction.atomic():
        if unacknowledged.update(acknowledged_at=timezone.now(), acknowledged_by=person, note=note):
            audit.record(person, "alarm-acknowledged", alarm)


def save_rule(person: User, rule: Rule) -> None:
    with turn():
        are_the_same_limits = Rule.objects.filter(pk=rule.pk, low=rule.low, high=rule.high).exists()
        rule.save()
        if not are_the_same_limits:
            _start_afresh(rule)
        _watches([rule.channel_id]).update(due_at=now_ms())
        audit.record(person, "alarm-rule-saved", rule, str(rule))


def remove_rule(person: User, rule: Rule) -> None:
    with turn():
        _start_afresh(rule)
        audit.record(person, "alarm-rule-removed", rule, str(rule))
        rule.delete()


def mute(person: User, what: Rule | Channel | Site, until: datetime | None) -> None:
    """None ends a mute. A channel's or a site's covers every kind of alarm."""
    with turn():
        if isinstance(what, Rule):
            Rule.objects.filter(pk=what.pk).update(muted_until=until)
            alarms = what.alarms.all()
        else:
            channels = Channel.objects.filter(**{"point__site" if isinstance(what, Site) else "pk": what.pk})
            _watches(channels.values_list("pk", flat=True)).update(muted_until=until)
            alarms = Alarm.objects.filter(channels__in=channels)
        _reconsider(alarms)
        audit.record(person, "alarm-muted" if until else "alarm-unmuted", what, until.isoformat() if until else "")


def set_silence(person: User, channel: Channel, minutes: int | None) -> None:
    """None goes by the channel's own pace, and 0 is never."""
    with turn():
        _watches([channel.pk]).update(silence_minutes=minutes, due_at=now_ms())
        if minutes == 0:
            end_silences(channel.alarms.filter(kind=Alarm.Kind.SILENCE, channel_count=1), now_ms(), is_withdrawn=True)
        audit.record(person, "alarm-silence-set", channel, str(minutes))


def set_roster(person: User, site: Site, first: Iterable[User], further: Iterable[User], minutes: int) -> None:
    with transaction.atomic():
        roster, _ = Roster.objects.update_or_create(site=site, defaults={"escalate_minutes": minutes})
        roster.first.set(first)
        roster.further.set(further)
        _reconsider(Alarm.objects.filter(channels__point__site=site))
        audit.record(person, "alarm-roster-set", site)


def _watches(channel_ids: Iterable[int]) -> QuerySet[Watch]:
    ids = list(channel_ids)
    Watch.objects.bulk_create([Watch(channel_id=pk) for pk in ids], ignore_conflicts=True)
    return Watch.objects.filter(pk__in=ids)


def _reconsider(alarms: QuerySet[Alarm]) -> None:
    alarms.filter(ended_at=None).update(due_at=timezone.now())


def _start_afresh(rule: Rule) -> None:
    rule.alarms.filter(ended_at=None).update(ended_at=timezone.now(), is_withdrawn=True, due_at=None)
    for watch in Watch.objects.filter(pk=rule.channel_id):
        watch.runs.pop(str(rule.pk), None)
        watch.save(update_fields=["runs"])
