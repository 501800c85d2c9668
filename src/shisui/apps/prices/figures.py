"""The latest price of a series and its changes, in the unit that the reader wants."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import DateField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from shisui.apps.accounts.access import Person
from shisui.apps.prices.finding import in_region, of_product
from shisui.apps.prices.models import Price, Series
from shisui.apps.prices.visibility import series_for, shown_prices

STALE_DAYS = 7
# Days back, and how much further back a price may lie when that very day has none.
PERIODS = {"week": (7, 3), "month": (30, 7), "year": (365, 14)}
_MONTH_DAYS = 31
_URL = Coalesce("page__url", "document__url")


class Per(StrEnum):
    JIN = "jin"
    KILOGRAM = "kg"

    def unit(self, series: Series) -> str:
        if series.per_kilogram is None:
            return series.unit
        return "元/斤" if self is Per.JIN else "元/公斤"

    def convert(self, series: Series, figure: float) -> float:
        if series.per_kilogram is None:
            return figure
        return round(figure * series.per_kilogram * (0.5 if self is Per.JIN else 1), 6)


@dataclass(frozen=True)
class Latest:
    series: Series
    date: datetime.date
    price: float
    unit: str
    change: float | None  # since the series' previous price, as a fraction
    earlier: dict[str, float]  # the price a week, a month and a year before, where there was one
    is_stale: bool
    url: str | None

    @property
    def changes(self) -> dict[str, float | None]:
        return {period: change_from(self.earlier.get(period), self.price) for period in PERIODS}


def latest_prices(
    product: str, region: str = "", *, person: Person | None = None, per: Per = Per.KILOGRAM
) -> list[Latest]:
    """The latest price of a product, by any of its names, in each series; newest first. Public unless for a person."""
    return latest_of(newest_first(in_region(of_product(series_for(person), product), region)), per)


def newest_first(series: QuerySet[Series]) -> QuerySet[Series]:
    """Of one day's, a series that is quoted daily comes before a figure that one article mentioned."""
    return series.order_by("-latest_date", F("previous_date").desc(nulls_last=True), "pk")


def latest_of(series: QuerySet[Series], per: Per) -> list[Latest]:
    prices = shown_prices().filter(series=OuterRef("pk")).order_by("-date")
    earlier = {
        period: Subquery(prices.filter(date__lte=_before(days), date__gte=_before(days + slack)).values("value")[:1])
        for period, (days, slack) in PERIODS.items()
    }
    url = Subquery(prices.values(url=_URL)[:1])
    today = timezone.localdate()
    return [_latest(each, per, today) for each in series.annotate(url=url, **earlier).prefetch_related("source")]


def with_urls(prices: QuerySet[Price]) -> QuerySet[Price]:
    return prices.annotate(url=_URL)


def history(series: Series) -> QuerySet[Price]:
    return shown_prices().filter(series=series).order_by("-date")


def change_from(before: float | None, now: float) -> float | None:
    return round(now / before - 1, 6) if before else None


def _before(days: int) -> Cast:
    return Cast(OuterRef("latest_date") - datetime.timedelta(days=days), DateField())


def _latest(series: Series, per: Per, today: datetime.date) -> Latest:
    day, value, found = series.latest_date or today, series.latest_value or 0.0, vars(series)
    # A weekly or monthly series is not stale until it has missed a turn.
    interval = min((day - (series.previous_date or day)).days, _MONTH_DAYS)
    return Latest(
        series=series,
        date=day,
        price=per.convert(series, value),
        unit=per.unit(series),
        change=change_from(series.previous_value, value),
        earlier={period: per.convert(series, found[period]) for period in PERIODS if found[period]},
        is_stale=(today - day).days > max(STALE_DAYS, 2 * interval),
        url=found["url"] or None,
    )
