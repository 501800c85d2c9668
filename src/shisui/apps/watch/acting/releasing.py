"""Making an event public, in words that a person approves, and taking it back."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.supervision.checks import required_text
from shisui.apps.supervision.models import MAX_NAME_CHARACTERS
from shisui.apps.supervision.notices import findable_words, holding_words
from shisui.apps.watch.acting import alerts, matching
from shisui.apps.watch.acting.handling import State, change, note
from shisui.apps.watch.models import Act, Event
from shisui.apps.watch.visibility import released_events
from shisui.engine.errors import InputError
from shisui.engine.opinion.assessment import Stance

MOST_LINKS = 30
_SUGGESTED_LINKS = 3
_SUGGESTED_CHARACTERS = 600


@dataclass(frozen=True)
class Wording:
    title: str
    text: str
    links: Sequence[str] = ()


def links_of(event: Event) -> list[str]:
    """The addresses that may be cited, earliest first."""
    hits = event.hits.filter(Q(document__url__startswith="http://") | Q(document__url__startswith="https://"))
    return list(dict.fromkeys(hits.values_list("document__url", flat=True)[:MOST_LINKS]))


def suggested_wording(event: Event) -> Wording:
    """What was last approved, or else a start made from the first report."""
    if event.public_title:
        return Wording(event.public_title, event.public_text, event.public_links)
    sentences = event.hits.filter(stance=Stance.INCIDENT).values_list("sentences", flat=True).first() or []
    text = "\n".join(sentence for sentence in sentences if sentence != event.title) or event.title
    return Wording(event.title, text[:_SUGGESTED_CHARACTERS], links_of(event)[:_SUGGESTED_LINKS])


def release(person: User, event: Event, revision: int, wording: Wording) -> None:
    title, text = required_text(wording.title, MAX_NAME_CHARACTERS), required_text(wording.text)
    if not set(wording.links) <= set(links_of(event)):
        raise InputError(_("Only this event's own reports can be cited."))
    if not event.is_matched:
        matching.match(event)
    public = {"public_title": title, "public_text": text, "public_links": list(wording.links)}
    found_by = {"public_words": findable_words(title, text), "released_at": timezone.now()}
    with transaction.atomic():
        change(person, event, revision, [State.VERIFIED], state=State.RELEASED, **public, **found_by)
        event.accused.update(is_released=True)
        note(person, event, Act.Kind.RELEASED, f"{title}\n{text}")
        alerts.tell_suppliers(event, matching.matches_of(event))


@transaction.atomic
def withdraw(person: User, event: Event, revision: int, reason: str) -> None:
    reason = required_text(reason)
    change(person, event, revision, [State.RELEASED], state=State.VERIFIED, released_at=None)
    note(person, event, Act.Kind.WITHDRAWN, reason)


def find_released(q: str = "") -> QuerySet[Event]:
    """By the approved wording alone: a match on an internal report would give its words away."""
    return released_events().filter(holding_words(q, "public_words"))
