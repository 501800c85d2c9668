"""Which alarms and limits there are, for the pages and the API."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from shisui.apps.accounts.models import User
from shisui.apps.sensors.models import Alarm, Checker, Rule
from shisui.apps.sensors.monitoring.periods import MINUTE
from shisui.apps.sensors.monitoring.periods import now as now_ms
from shisui.apps.sensors.visibility import belongs_to

_ENTERPRISE = "channel__point__site__enterprise"
_STILL_NEWS = timedelta(days=1)


def alarms_for(person: User) -> QuerySet[Alarm]:
    return Alarm.objects.filter(belongs_to(person, _ENTERPRISE))


def rules_for(person: User) -> QuerySet[Rule]:
    return Rule.objects.filter(belongs_to(person, _ENTERPRISE)).select_related("channel__point__site")


def described(alarms: QuerySet[Alarm]) -> QuerySet[Alarm]:
    return alarms.select_related(_ENTERPRISE, "source", "acknowledged_by")


def awaiting(alarms: QuerySet[Alarm]) -> QuerySet[Alarm]:
    """Those that nobody has acknowledged. One that came and went in the night is still there in the morning."""
    recent = Q(ended_at__gte=timezone.now() - _STILL_NEWS, told_at__isnull=False, is_withdrawn=False)
    return alarms.filter(Q(ended_at=None) | recent, acknowledged_at=None)


def is_unchecked() -> bool:
    """Whether no worker has checked the readings of late."""
    return Checker.objects.filter(checked_at__gt=0, checked_at__lt=now_ms() - 5 * MINUTE).exists()


def open_alarms(channel_ids: Iterable[int]) -> dict[int, list[Alarm]]:
    links = Alarm.channels.through.objects.filter(channel__in=list(channel_ids), alarm__ended_at=None)
    found = defaultdict(list)
    for link in links.select_related("alarm__channel").order_by("alarm__kind", "alarm_id"):
        found[link.channel_id].append(link.alarm)
    return dict(found)


def limits(channel_id: int) -> list[float]:
    pairs = Rule.objects.filter(channel=channel_id).values_list("low", "high")
    return sorted({limit for pair in pairs for limit in pair if limit is not None})
