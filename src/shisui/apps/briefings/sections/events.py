"""Opinion events as they stand now. None is stored with the briefing, so its reader decides which are in it."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from shisui.apps.briefings.content import Block, Entry, Heading, Paragraph, Text
from shisui.apps.briefings.periods import Period
from shisui.apps.watch.models import Event
from shisui.apps.watch.visibility import released_events
from shisui.engine.lexicon.regions import region_name

MAX_EVENTS = 30
_SUMMARY_CHARACTERS = 200


def unreleased_in(period: Period) -> QuerySet[Event]:
    """Those whose reports overlap the period, the gravest first."""
    open_events = Event.objects.filter(state__in=(Event.State.NEW, Event.State.VERIFIED), hit_count__gt=0)
    return open_events.filter(first_at__lt=period.end, last_at__gte=period.start).order_by(
        "-severity", "-hit_count", "pk"
    )


def section(period: Period, internal: bool) -> Iterator[Block]:
    yield Heading(_("Opinion events"))
    released = released_events().filter(period.holding("released_at"))
    yield _count(released.count(), _("No event was released in this period."))
    for event in released[:MAX_EVENTS]:
        summary = Truncator(" ".join(event.public_text.split())).chars(_SUMMARY_CHARACTERS)
        day = Text(str(timezone.localdate(event.released_at)))
        yield Entry(Text(event.public_title, event.get_public_url()), [day], summary)
    if internal:
        yield Heading(_("Unreleased events (internal)"), 2)
        yield Paragraph(_("These have not been released, and some are unverified. Do not pass them on."), "alert")
        yield _count(unreleased_in(period).count(), _("This period has no unreleased event."))
        yield from map(_internal_entry, unreleased_in(period)[:MAX_EVENTS])


def _count(count: int, if_none: str) -> Paragraph:
    if count > MAX_EVENTS:
        return Paragraph(_("Events: %(count)s, of which %(most)s are listed.") % {"count": count, "most": MAX_EVENTS})
    return Paragraph(_("Events: %(count)s.") % {"count": count} if count else if_none)


def _internal_entry(event: Event) -> Entry:
    facts = (
        event.get_state_display(),
        _("Severity: %(severity)s") % {"severity": event.get_severity_display()},
        event.region and region_name(event.region),
        _("Reports: %(count)s") % {"count": event.hit_count},
        str(timezone.localdate(event.first_at)),
    )
    return Entry(Text(event.title, event.get_absolute_url()), [Text(fact) for fact in facts if fact])
