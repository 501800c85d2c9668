"""Making a briefing, on demand or when its period has ended."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.functional import lazy

from shisui.apps.accounts.models import User
from shisui.apps.briefings.choosing import choose
from shisui.apps.briefings.models import TOPIC, Briefing, Schedule
from shisui.apps.briefings.periods import Period
from shisui.apps.notify import outbox

EARLIEST = date(2000, 1, 1)
SETTLING = timedelta(hours=7)  # lets the night's collection bring in the period's last day


def can_be_reported(day: date) -> bool:
    return EARLIEST <= day <= timezone.localdate()


def make(period: Period) -> Briefing:
    """A period has one briefing; making it again chooses afresh."""
    return _store(period, choose(period))


@transaction.atomic
def set_schedule(span: str, is_on: bool, recipients: Iterable[User]) -> None:
    """It starts with the period under way."""
    schedule, _is_new = Schedule.objects.get_or_create(span=span)
    schedule.recipients.set(recipients)
    row = Schedule.objects.filter(pk=schedule.pk)
    if is_on:
        row.filter(next_first_day=None).update(next_first_day=Period.now(span).first)
    else:
        row.update(next_first_day=None)


def make_due() -> None:
    """Every period that has ended since the last one made, however long the worker was down."""
    for schedule in Schedule.objects.all():
        period = Period(schedule.span, schedule.next_first_day) if schedule.next_first_day else None
        while period and period.end + SETTLING <= timezone.now() and _issue(schedule, period):
            period = period.next


def _issue(schedule: Schedule, period: Period) -> bool:
    """Workers may choose at the same time, but only the one that moves the schedule on stores and tells."""
    chosen = choose(period)
    with transaction.atomic():
        due = Schedule.objects.filter(pk=schedule.pk, next_first_day=period.first)
        if not due.update(next_first_day=period.next.first):
            return False
        briefing = _store(period, chosen)
        outbox.send(
            schedule.recipients.all(),
            key=f"briefing:{period.span}:{period.first}",
            topic=TOPIC,
            title=lazy(briefing.__str__, str)(),
            body=period.dates,
            path=briefing.get_absolute_url(),
        )
    return True


def _store(period: Period, chosen: dict[str, Any]) -> Briefing:
    fields = chosen | {"made_at": timezone.now()}
    return Briefing.objects.update_or_create(span=period.span, first_day=period.first, defaults=fields)[0]
