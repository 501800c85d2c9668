"""The latest prices of a member's products, the nearest places first."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, zip_longest

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.feed.interests import Interests, Pick, class_reason, with_nearness
from shisui.apps.prices.figures import Latest, Per, latest_of
from shisui.apps.prices.models import Series
from shisui.apps.prices.visibility import series_for

MAX_PRICES = 12
_PLACES_A_PRODUCT = 3
_PRODUCTS_A_CLASS = 2
_GENERAL_PRODUCTS = 4
_CURRENT = timedelta(days=35)  # an older price nearby says less than a current one from afar


def prices_for(interests: Interests, per: Per) -> list[Pick[Latest]]:
    wanted = [(product.family, product.reason) for product in interests.products]
    wanted += [([name], reason) for name, reason in _widely_quoted(interests)]
    ranked = _ranked(interests, {name for names, _reason in wanted for name in names})
    places = _PLACES_A_PRODUCT if interests.is_stated else 1
    columns = [[(number, reason) for number in _best(names, ranked)[:places]] for names, reason in wanted]
    # Every product gets one place before any gets a second.
    chosen: dict[int, str] = {}
    for number, reason in filter(None, chain.from_iterable(zip_longest(*columns))):
        if len(chosen) < MAX_PRICES:
            chosen.setdefault(number, reason)
    found = {each.series.pk: each for each in latest_of(Series.objects.filter(pk__in=chosen), per)}
    shown = (found[number] for number in dict(chain.from_iterable(columns)) if number in found)
    return [
        Pick(each, with_nearness(chosen[each.series.pk], interests.nearness(each.series.division))) for each in shown
    ]


def _widely_quoted(interests: Interests) -> Iterator[tuple[str, str]]:
    """Products that stand for each stated class, or for everything while nothing is stated."""
    if interests.is_stated and not interests.classes:
        return
    current = series_for(None).filter(latest_date__gte=timezone.localdate() - _CURRENT)
    counted = list(current.values_list("name", "commodity").annotate(count=Count("pk")).order_by("-count", "name"))
    for wanted in interests.classes:
        names = [name for name, commodity, _count in counted if commodity == wanted]
        yield from ((name, class_reason(wanted)) for name in names[:_PRODUCTS_A_CLASS])
    if not interests.is_stated:
        yield from ((row[0], _("Widely quoted")) for row in counted[:_GENERAL_PRODUCTS])


_Ranked = dict[str, list[tuple[bool, int, int, int, str]]]


def _ranked(interests: Interests, names: set[str]) -> _Ranked:
    """By product, each series as: whether it is old, how far, its age, its id and its place."""
    today = timezone.localdate()
    series = series_for(None).filter(name__in=names)
    rows = list(series.values_list("pk", "name", "latest_date", "division", "region", "market"))
    nearness = {division: interests.nearness(division) for division in {row[3] for row in rows}}
    ranked: _Ranked = defaultdict(list)
    for number, name, day, division, region, market in rows:
        age = today - (day or today)
        ranked[name].append((age > _CURRENT, -nearness[division], age.days, number, market or region))
    return ranked


def _best(names: list[str], ranked: _Ranked) -> list[int]:
    """One series a place. Among equally near ones, the product itself goes before its kinds."""
    rows = [(row[:2], name != names[0], row[2:]) for name in names for row in ranked.get(name, ())]
    by_place: dict[str, int] = {}
    for *_order, (_age, number, place) in sorted(rows):
        by_place.setdefault(place, number)
    return list(by_place.values())
