"""Finds products and series among those that a person may see."""

import re
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from shisui.apps.prices.divisions import code_prefix
from shisui.apps.prices.identity import tidy
from shisui.apps.prices.models import Series
from shisui.engine.extract.prices.products import identify
from shisui.engine.lexicon.loading import current
from shisui.engine.text.folding import fold

UNUSUAL_CHANGE = 0.15
_MOVE_DAYS = timedelta(days=7)
_CURRENT = timedelta(days=14)
_DIVISION = re.compile(r"(?<=..)(?:省|市|县|(?:壮族|回族|维吾尔)?自治区)$")


def standard_name(product: str) -> str:
    known = identify(tidy(product))
    return known.name if known else tidy(product)


def of_product(series: QuerySet[Series], product: str) -> QuerySet[Series]:
    return series.filter(name=standard_name(product))


def in_region(series: QuerySet[Series], region: str) -> QuerySet[Series]:
    """Within the region, or with its name in that of the region or market: 山东 finds 寿光, and 万邦 河南万邦市场."""
    place = _DIVISION.sub("", tidy(region))
    if not place:
        return series
    within = Q(division__startswith=prefix) if (prefix := code_prefix(tidy(region))) else Q()
    return series.filter(within | Q(region__icontains=place) | Q(market__icontains=place))


def products(series: QuerySet[Series], words: str = "", commodity: str = "") -> QuerySet[Series, dict[str, Any]]:
    """Each product's `name`, `series_count` and `date`, the most widely quoted of late first."""
    for word in tidy(words).split():
        name = standard_name(word)
        spelt = Q(name__icontains=name) | Q(product__icontains=word) | Q(name__icontains=fold(word))
        series = series.filter(spelt | Q(name__in=current().kinds_of(name)))
    if commodity:
        series = series.filter(commodity=tidy(commodity))
    counted = series.values("name").annotate(series_count=Count("pk"), date=Max("latest_date"))
    of_late = Count("pk", filter=Q(latest_date__gte=timezone.localdate() - _CURRENT))
    return counted.annotate(current=of_late).order_by("-current", "-date", "-series_count", "name")


def unusual_moves(series: QuerySet[Series]) -> QuerySet[Series]:
    """The large changes of the last week, largest first."""
    since = timezone.localdate() - _MOVE_DAYS
    recent = series.filter(latest_date__gte=since, previous_date__gte=since - _MOVE_DAYS, previous_value__gt=0)
    sized = recent.alias(size=Abs(F("latest_value") / F("previous_value") - 1))
    return sized.filter(size__gte=UNUSUAL_CHANGE).order_by("-size", "pk")
