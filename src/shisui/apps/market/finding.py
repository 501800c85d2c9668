"""Searching and filtering what is public."""

from collections.abc import Iterable
from decimal import Decimal

from django.db.models import F, Q, QuerySet

from shisui.apps.market.kinds import KILOGRAMS
from shisui.apps.market.models import Listing
from shisui.apps.market.visibility import public_listings
from shisui.apps.market.words import terms_of
from shisui.engine.extract.permits import approval_key
from shisui.engine.lexicon.regions import CHINA, prefix_of

MAX_RESULTS = 1000
GOOD_RATING = 4


def find(
    q: str = "",
    *,
    side: str = "",
    kind: str = "",
    region: str = "",
    unit: str = "",
    most: Decimal | None = None,
    popular: bool = False,
    well_rated: bool = False,
) -> QuerySet[Listing]:
    """Newest first. `region` is a code, and `most` the highest price for one `unit`."""
    exact = {"side": side, "kind": kind, "popular": popular}
    conditions = [Q(**{name: value for name, value in exact.items() if value}), within(region)]
    if unit:
        conditions.append(_priced(unit, most))
    if well_rated:
        conditions.append(Q(rating_count__gt=0, rating_sum__gte=F("rating_count") * GOOD_RATING))
    is_number = "字" in q and sum(map(str.isdigit, q)) >= 5
    return public_listings(*conditions, *map(has_any, [[approval_key(q).lower()]] if is_number else terms_of(q)))


def ids_of(listings: QuerySet[Listing]) -> list[int]:
    """One pass gives both the pages and their number, and stops early when much matches."""
    return list(listings.values_list("pk", flat=True)[:MAX_RESULTS])


def for_display(listings: QuerySet[Listing]) -> QuerySet[Listing]:
    return listings.select_related("live", "organisation", "owner")


def with_ids(ids: Iterable[int]) -> list[Listing]:
    return list(for_display(public_listings().filter(pk__in=list(ids))))


def has_any(spellings: Iterable[str]) -> Q:
    return Q(*(("words__contains", spelling) for spelling in spellings), _connector=Q.OR)


def within(region: str) -> Q:
    if region in ("", CHINA):
        return Q()
    prefix = prefix_of(region)
    return Q(region__range=(prefix, prefix.ljust(6, "9")))


def _priced(unit: str, most: Decimal | None) -> Q:
    """Weights are compared with each other. A bag is never compared with a weight."""
    sizes = {other: size / KILOGRAMS[unit] for other, size in KILOGRAMS.items()} if unit in KILOGRAMS else {}
    sizes = sizes or {unit: Decimal(1)}
    if most is None:
        return Q(unit__in=list(sizes))
    return Q(*(Q(unit=other, price__lte=most * size) for other, size in sizes.items()), _connector=Q.OR)
