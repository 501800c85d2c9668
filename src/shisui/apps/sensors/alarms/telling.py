"""Sends what is due about each alarm, in the transaction that notes it as sent."""

import logging
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation

from shisui.apps.accounts.models import User
from shisui.apps.notify.outbox import Priority, send
from shisui.apps.sensors.alarms import wording
from shisui.apps.sensors.alarms.rosters import Hearers, hearers_of_all
from shisui.apps.sensors.apps import ALARM_TOPIC
from shisui.apps.sensors.models import Alarm, Site

_SECONDS_A_CALL = 2  # then readings are judged again, so that a flood of silences holds up no breach
_MOST_A_CALL = 1000
logger = logging.getLogger(__name__)


def tell_due() -> None:
    due = Alarm.objects.filter(due_at__isnull=False, due_at__lte=timezone.now())
    stop = time.monotonic() + _SECONDS_A_CALL
    for pk in due.order_by("kind", "pk").values_list("pk", flat=True)[:_MOST_A_CALL]:
        try:
            with translation.override(settings.LANGUAGE_CODE):
                reverse("sensor-alarms")  # the first use loads every view, which is too slow for a transaction
                _tell_once(due.filter(pk=pk))
        except Exception:  # it stays due, and must not hold up the rest
            logger.exception("Alarm %s could not be told", pk)
        if time.monotonic() > stop:
            return


def muted_until(alarm: Alarm) -> datetime | None:
    """While its rule is muted, or every one of its channels."""
    now = timezone.now()
    of_channels = min((end or now for end in alarm.channels.values_list("watch__muted_until", flat=True)), default=now)
    until = max(of_channels, (alarm.rule and alarm.rule.muted_until) or now)
    return until if until > now else None


def hearers_of(alarm: Alarm) -> Hearers:
    return hearers_of_all(Site.objects.filter(pk__in=alarm.channels.values("point__site")))


@transaction.atomic
def _tell_once(still_due: QuerySet[Alarm]) -> None:
    if alarm := still_due.first():
        alarm.due_at = _tell(alarm, timezone.now())
        alarm.save(update_fields=["due_at", "told_at", "escalated_at", "is_held"])


def _tell(alarm: Alarm, now: datetime) -> datetime | None:
    """Returns when to look at it again."""
    if alarm.is_withdrawn:
        return None
    if until := muted_until(alarm):
        alarm.is_held = True
        return None if alarm.ended_at else until
    hearers = hearers_of(alarm)
    if alarm.ended_at and alarm.told_at:
        everyone = hearers.first + (hearers.further if alarm.escalated_at else [])
        _send(alarm, everyone, "ended", wording.recovery(alarm), Priority.NORMAL)
        return None
    if alarm.told_at is None or alarm.is_held:
        _send(alarm, hearers.first, f"raised:{now.isoformat()}", wording.warning(alarm), Priority.ALARM)
        alarm.told_at, alarm.is_held = now, False
    if alarm.ended_at or alarm.acknowledged_at or alarm.escalated_at or not hearers.further:
        return None
    if now < (escalates_at := alarm.told_at + timedelta(minutes=hearers.escalate_minutes)):
        return escalates_at
    _send(alarm, hearers.further, "escalated", wording.escalation(alarm), Priority.ALARM)
    alarm.escalated_at = now
    return None


def _send(alarm: Alarm, people: list[User], occasion: str, words: wording.Words, priority: Priority) -> None:
    key, path = f"alarm:{alarm.pk}:{occasion}", alarm.get_absolute_url()
    send(people, key=key, topic=ALARM_TOPIC, title=words.title, body=words.body, path=path, priority=priority)
