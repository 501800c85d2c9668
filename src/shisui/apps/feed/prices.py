"""The latest prices of a member's products, the nearest places first."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, zip_longest

from django.db.models import Case, Count, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.feed.interests import Interests, Pick, class_reason, with_nearness
from shisui.apps.prices.divisions import code_prefix
from shisui.apps.prices.figures import Latest, Per, latest_of
from shisui.apps.prices.models import Series
from shisui.apps.prices.visibility import series_for

MAX_PRICES = 12
_PLACES_A_PRODUCT = 3
_SERIES_A_PRODUCT = 12  # a place may quote several grades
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


_Ranked = dict[str, list[tuple[int, int, str]]]


def _ranked(interests: Interests, names: set[str]) -> _Ranked:
    """By product, its best few series, each as how remote it is, its id and its place."""
    prefixes = [code_prefix(code) for code in reversed(interests.places)]
    remoteness = Case(
        When(latest_date__lt=timezone.localdate() - _CURRENT, then=len(prefixes) + 1),
        *(When(division__startswith=prefix, then=level) for level, prefix in enumerate(prefixes)),
        default=len(prefixes),
    )
    rank = Window(RowNumber(), partition_by="name", order_by=[remoteness, "-latest_date", "pk"])
    series = series_for(None).filter(name__in=names).annotate(remoteness=remoteness, rank=rank)
    best = series.filter(rank__lte=_SERIES_A_PRODUCT).order_by("rank")
    ranked: _Ranked = defaultdict(list)
    for name, remote, number, market, region in best.values_list("name", "remoteness", "pk", "market", "region"):
        ranked[name].append((remote, number, market or region))
    return ranked


def _best(names: list[str], ranked: _Ranked) -> list[int]:
    """One series a place. Among equally near ones, the product itself goes before its kinds."""
    by_place: dict[str, int] = {}
    for _remote, number, place in sorted((row for name in names for row in ranked[name]), key=lambda row: row[0]):
        by_place.setdefault(place, number)
    return list(by_place.values())
