"""Notices, suspensions and released events. Only their public wording is read, even to choose among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from django.db.models.functions import Left
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.feed.interests import Interests, Pick, with_nearness
from shisui.apps.supervision.models import Suspension
from shisui.apps.supervision.notices import standing
from shisui.apps.watch.visibility import released_events
from shisui.engine.lexicon.regions import codes_by_name

MAX_WARNINGS = 5
_MAX_GENERAL = 2  # of those that name nothing of the member's
_RECENT = timedelta(days=180)
_CANDIDATES = 50
_READ_CHARACTERS = 1000


@dataclass(frozen=True)
class Caution:
    kind: str
    title: str
    url: str
    at: datetime


def warnings_for(interests: Interests) -> list[Pick[Caution]]:
    places = _names_of(tuple(interests.places))
    own, general = [], []
    for caution, text in sorted(_recent(), key=lambda pair: pair[0].at, reverse=True):
        wording = f"{caution.title} {text}"
        if reason := with_nearness(interests.reason_in(wording), any(place in wording for place in places)):
            own.append(Pick(caution, reason))
            if len(own) == MAX_WARNINGS:
                break
        else:
            general.append(Pick(caution, _("Recent, and for everyone")))
    return (own + general[: _MAX_GENERAL if interests.is_stated else None])[:MAX_WARNINGS]


@lru_cache(maxsize=256)
def _names_of(places: tuple[str, ...]) -> list[str]:
    """Full and short, less any that another place bears too."""
    own = set(places)
    return [name for name, codes in codes_by_name().items() if own.issuperset(codes)] if own else []


def _recent() -> Iterator[tuple[Caution, str]]:
    since = timezone.now() - _RECENT
    notices = standing().filter(published_at__gte=since).defer("body", "words")
    for notice in notices.annotate(opening=Left("body", _READ_CHARACTERS))[:_CANDIDATES]:
        yield (
            Caution(notice.get_kind_display(), notice.title, notice.get_absolute_url(), notice.published_at),
            notice.opening,
        )
    for each in Suspension.objects.filter(lifted_at=None, imposed_at__gte=since)[:_CANDIDATES]:
        yield Caution(_("Sale suspended"), str(each), each.get_absolute_url(), each.imposed_at), each.reason
    for event in released_events().filter(released_at__gte=since)[:_CANDIDATES]:
        caution = Caution(_("Risk warning"), event.public_title, event.get_public_url(), event.released_at or since)
        yield caution, event.public_text[:_READ_CHARACTERS]
