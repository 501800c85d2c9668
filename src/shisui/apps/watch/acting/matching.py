"""Ties events to the market. It reads every maker's name, so it follows from a pending flag, outside the crawl."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cached_property

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from shisui.apps.accounts.background import in_background
from shisui.apps.accounts.models import Organisation
from shisui.apps.market.models import Listing, ListingVersion, State
from shisui.apps.watch.acting import alerts
from shisui.apps.watch.acting.accusing import Kind, accused_in
from shisui.apps.watch.acting.namesakes import namesakes_of
from shisui.apps.watch.models import Accused, Event, Match
from shisui.engine.extract.permits import approval_key, standard_number
from shisui.engine.extract.records.listing import Side
from shisui.engine.opinion.names.firms import firm_key

EVENTS_A_TURN = 200
Basis = Match.Basis


def matching_in_background() -> AbstractContextManager[None]:
    return in_background(match_pending, 1)


def match_pending() -> None:
    while events := list(Event.objects.filter(is_matched=False).order_by("-severity", "-last_at")[:EVENTS_A_TURN]):
        firms = _Firms()
        for event in events:
            match(event, firms)


def match(event: Event, firms: "_Firms | None" = None) -> None:
    """Running it again changes nothing and tells nobody twice."""
    accused, firms = accused_in(event), firms or _Firms()
    found = list(_matches(accused, firms))
    has_namesakes = not found and namesakes_of(accused).exists()
    with transaction.atomic():
        current = Event.objects.filter(pk=event.pk).first()
        if not current or _keys(accused_in(current)) != _keys(accused):
            return  # it changed meanwhile, and is still pending
        Event.objects.filter(pk=event.pk).update(is_matched=True)
        _keep_only(current, accused)
        _record(current, found)
        for version in _offers().filter(pk__gt=firms.last_version):  # sent meanwhile, before the names were saved
            match_version(version)
        if has_namesakes:
            alerts.tell_of_namesakes(current, [each.written for each in accused if each.kind == Kind.PRODUCT])


def match_version(version: ListingVersion) -> None:
    """A listing that is sent after the event, in the transaction that saves it."""
    listing = version.listing
    if listing.side != Side.SUPPLY:
        return
    asked = [
        (Kind.NUMBER, version.approval_key, Basis.NUMBER),
        (Kind.NUMBER, approval_key(version.licence_number), Basis.NUMBER),
        (Kind.FIRM, firm_key(version.maker), Basis.MAKER),
        (Kind.FIRM, firm_key(listing.organisation.name) if listing.organisation else "", Basis.SUPPLIER),
    ]
    found: defaultdict[Event, list[Match]] = defaultdict(list)
    for accused in Accused.objects.filter(key__in=[key for _, key, _ in asked]).select_related("event"):
        for basis in (basis for kind, key, basis in asked if (kind, key) == (accused.kind, accused.key)):
            one, firm = (None, listing.organisation) if basis == Basis.SUPPLIER else (listing, None)
            found[accused.event].append(Match(accused=accused, basis=basis, listing=one, organisation=firm))
    for event, matches in found.items():
        _record(event, matches)


def matches_of(event: Event) -> QuerySet[Match]:
    return Match.objects.filter(accused__event=event)


def matches_for(listing: Listing) -> QuerySet[Match]:
    about = Q(listing=listing) | Q(organisation__in=[listing.organisation_id])
    return Match.objects.filter(about).exclude(accused__event__state=Event.State.DISMISSED)


class _Firms:
    """The market's makers and suppliers by key, each read once for many events."""

    def __init__(self) -> None:
        self.last_version = ListingVersion.objects.aggregate(last=Max("pk"))["last"] or 0

    @cached_property
    def makers(self) -> dict[str, list[str]]:
        spellings = defaultdict(list)
        for maker in ListingVersion.objects.exclude(maker="").order_by().values_list("maker", flat=True).distinct():
            spellings[firm_key(maker)].append(maker)
        return spellings

    @cached_property
    def suppliers(self) -> dict[str, list[int]]:
        ids = defaultdict(list)
        for pk, name in Organisation.objects.filter(kind=Organisation.Kind.SUPPLIER).values_list("pk", "name"):
            ids[firm_key(name)].append(pk)
        return ids


def _matches(accused: list[Accused], firms: _Firms) -> Iterator[Match]:
    named = [each for each in accused if each.kind == Kind.FIRM]
    numbers = {each.key: each for each in accused if each.kind == Kind.NUMBER}
    for firm in named:
        for pk in firms.suppliers.get(firm.key, ()):
            yield Match(accused=firm, basis=Basis.SUPPLIER, organisation_id=pk)
    makers = {maker: firm for firm in named for maker in firms.makers.get(firm.key, ())}
    licences = {
        standard_number(each.written).removesuffix("号") + end: each for each in numbers.values() for end in ("", "号")
    }
    for basis, column, wanted in (
        (Basis.NUMBER, "approval_key", numbers),
        (Basis.NUMBER, "licence_number", licences),
        (Basis.MAKER, "maker", makers),
    ):
        for listing, value in _offers().filter(**{f"{column}__in": wanted}).order_by().values_list("listing", column):
            yield Match(accused=wanted[value], basis=basis, listing_id=listing)


def _offers() -> QuerySet[ListingVersion]:
    return ListingVersion.objects.filter(listing__side=Side.SUPPLY, state__in=[State.PENDING, State.APPROVED])


def _keys(accused: list[Accused]) -> set[tuple[str, str]]:
    return {(each.kind, each.key) for each in accused}


def _keep_only(event: Event, accused: list[Accused]) -> None:
    """Saves them. Those that were known keep their rows, which say whether they were released."""
    known = {(kind, key): pk for kind, key, pk in event.accused.values_list("kind", "key", "pk")}
    for each in accused:
        each.pk = known.pop((each.kind, each.key), None)
    Accused.objects.filter(pk__in=known.values()).delete()
    Accused.objects.bulk_create([each for each in accused if each.pk is None])


def _record(event: Event, found: list[Match]) -> None:
    known: set[tuple[int | None, int | None]] = set(matches_of(event).values_list("listing", "organisation"))
    Match.objects.bulk_create(found, ignore_conflicts=True)
    new = Q(listing__in={each.listing_id for each in found if (each.listing_id, None) not in known})
    new |= Q(organisation__in={each.organisation_id for each in found if (None, each.organisation_id) not in known})
    if found:
        alerts.tell_of_matches(event, matches_of(event).filter(new))
