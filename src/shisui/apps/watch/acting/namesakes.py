"""Listings that share only a product's name with an event. Many firms make 阿莫西林, so this is a hint and no more."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from shisui.apps.market.models import Listing
from shisui.apps.market.visibility import public_listings
from shisui.apps.watch.acting.accusing import SHORTEST_KEY, Kind
from shisui.apps.watch.models import Accused, Event
from shisui.engine.extract.records.listing import Side
from shisui.engine.text.folding import fold

MOST_PRODUCTS = 5  # each is one more pass over the market
_LONGEST_PRODUCT = 24


def namesakes_of(accused: Iterable[Accused]) -> QuerySet[Listing]:
    return public_listings().filter(has_product_of(accused), side=Side.SUPPLY)


def has_product_of(accused: Iterable[Accused]) -> Q:
    products = [each.key for each in accused if each.kind == Kind.PRODUCT][:MOST_PRODUCTS]
    return Q(*(("words__contains", product) for product in products), _connector=Q.OR) or Q(pk=None)


def products_named_in(title: str) -> QuerySet[Accused]:
    """The other way round: the blamed products whose names this title holds, in the latest events first."""
    folded, lengths = fold(title), range(SHORTEST_KEY, _LONGEST_PRODUCT + 1)
    pieces = {folded[start : start + length] for start in range(len(folded)) for length in lengths}
    named = Accused.objects.filter(kind=Kind.PRODUCT, key__in=pieces)
    return named.exclude(event__state=Event.State.DISMISSED).select_related("event").order_by("-event_id")
