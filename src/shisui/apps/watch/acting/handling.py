"""Deciding about an event. Each act names the revision that its author saw, and fails if another came first."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import SUPERVISORS
from shisui.apps.accounts.models import User
from shisui.apps.supervision.checks import required_text
from shisui.apps.watch.acting import alerts
from shisui.apps.watch.gathering import events
from shisui.apps.watch.models import Act, Event, Hit
from shisui.engine.errors import InputError

State = Event.State
OPEN = (State.NEW, State.VERIFIED)
UNRELEASED = (*OPEN, State.DISMISSED)


def assignable() -> QuerySet[User]:
    return User.objects.filter(role__in=SUPERVISORS.roles, is_active=True)


@transaction.atomic
def assign(person: User, event: Event, revision: int, assignee: User | None) -> None:
    if assignee and not assignable().filter(pk=assignee.pk).exists():
        raise InputError(_("Choose an inspector or an administrator."))
    change(person, event, revision, State.values, assignee=assignee)
    note(person, event, Act.Kind.ASSIGNED, assignee.display_name if assignee else "—")
    if assignee and assignee != person:
        alerts.tell_assignee(event, assignee)


@transaction.atomic
def verify(person: User, event: Event, revision: int, reason: str = "") -> None:
    change(person, event, revision, [State.NEW], state=State.VERIFIED)
    note(person, event, Act.Kind.VERIFIED, reason and required_text(reason))


@transaction.atomic
def dismiss(person: User, event: Event, revision: int, reason: str) -> None:
    reason = required_text(reason)
    change(person, event, revision, OPEN, state=State.DISMISSED)
    note(person, event, Act.Kind.DISMISSED, reason)


@transaction.atomic
def reopen(person: User, event: Event, revision: int, reason: str = "") -> None:
    change(person, event, revision, [State.DISMISSED, State.VERIFIED], state=State.NEW)
    note(person, event, Act.Kind.REOPENED, reason and required_text(reason))


@transaction.atomic
def merge(person: User, event: Event, revision: int, other: Event) -> None:
    """`other` goes, leaving its reports and its history here."""
    if other.pk == event.pk:
        raise InputError(_("Choose another event."))
    if other.state == State.RELEASED:
        raise InputError(_("That event is public. Withdraw it first, or merge this one into it."))
    change(person, event, revision, [*OPEN, State.RELEASED], assignee=event.assignee or other.assignee)
    change(person, other, other.revision, UNRELEASED)
    other.accused.update(is_released=False)
    note(person, event, Act.Kind.MERGED, other.title, other.get_absolute_url())
    events.merge(event, other)


@transaction.atomic
def split(person: User, event: Event, revision: int, hit: Hit) -> Event:
    change(person, event, revision, State.values)
    if not (event.hits.filter(pk=hit.pk).exists() and event.hits.exclude(pk=hit.pk).exists()):
        raise InputError(_("Only one of an event's several reports can be split off."))
    new = events.split_off(hit)
    note(person, event, Act.Kind.SPLIT, new.title, new.get_absolute_url())
    return new


def change(person: User, event: Event, revision: int, states: Collection[str], **fields: object) -> None:
    if not SUPERVISORS.admits(person):
        raise PermissionDenied
    unchanged = Event.objects.filter(pk=event.pk, revision=revision)
    if not unchanged.filter(state__in=states).update(revision=revision + 1, **fields):
        if unchanged.exists():
            raise InputError(_("That cannot be done to an event in this state."))
        raise InputError(_("Someone else has just acted on this event. See what they did, then try again."))
    event.refresh_from_db()


def note(person: User, event: Event, kind: Act.Kind, detail: str = "", path: str = "") -> None:
    event.acts.create(actor=person, kind=kind, detail=detail, path=path)
    audit.record(person, f"event-{kind}", event, detail)
