from django.db.models import Exists, OuterRef, Q, QuerySet

from shisui.apps.accounts.models import User
from shisui.apps.watch.acting.handling import OPEN, assignable
from shisui.apps.watch.models import Accused, Event, Match
from shisui.engine.lexicon.regions import CHINA, prefix_of


def find_events(
    q: str = "", state: str = "", severity: int | None = None, region: str = "", in_market: bool = False
) -> QuerySet[Event]:
    events = _with_market(Event.objects.order_by("-last_at", "-pk"))
    for word in q.split():
        named = Accused.objects.filter(written__icontains=word).values("event")
        events = events.filter(Q(title__icontains=word) | Q(pk__in=named))
    if in_market:
        events = events.filter(pk__in=Match.objects.values("accused__event"))
    chosen = {"state": state, "severity": severity}
    return events.filter(within(region), **{field: value for field, value in chosen.items() if value})


def awaiting_someone() -> QuerySet[Event]:
    """New events that nobody has, and open ones whose assignee has since left."""
    unclaimed = Q(state=Event.State.NEW, assignee=None)
    abandoned = Q(state__in=OPEN, assignee__isnull=False) & ~Q(assignee__in=assignable())
    return Event.objects.filter(unclaimed | abandoned)


def most_urgent(events: QuerySet[Event]) -> QuerySet[Event]:
    return _with_market(events).order_by("-in_market", "-severity", "-last_at", "-pk")


def in_hands_of(person: User) -> QuerySet[Event]:
    return Event.objects.filter(assignee=person, state__in=OPEN)


def within(region: str) -> Q:
    """For rows with a `region`: that one, or any part of it."""
    if not region:
        return Q()
    if region == CHINA:
        return Q(region=CHINA) | Q(region__range=("0", "999999"))
    return Q(region__startswith=prefix_of(region))


def _with_market(events: QuerySet[Event]) -> QuerySet[Event]:
    marked = events.annotate(in_market=Exists(Match.objects.filter(accused__event=OuterRef("pk"))))
    return marked.select_related("assignee")
