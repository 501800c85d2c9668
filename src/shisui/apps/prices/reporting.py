"""A reporter's prices of one market for one day."""

import datetime
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from shisui.apps.prices import latest
from shisui.apps.prices.identity import figures_of, fingerprint, identity_of, series_key
from shisui.apps.prices.models import FIGURES, HeldPrice, Price, Series, State
from shisui.apps.prices.storing import store_quotes
from shisui.apps.sources.models import Source
from shisui.apps.sources.registering import own
from shisui.engine.extract.prices.quote import Quote

MAX_PRODUCTS = 150  # with the new rows, this stays under Django's limit of 1,000 fields in a form
_REMEMBERED = datetime.timedelta(days=14)


@dataclass(frozen=True)
class Prefilled:
    price: Price
    left_out: bool  # it was not in the last report


def markets() -> list[str]:
    series = Series.objects.filter(source__kind=Source.Kind.OWN).exclude(market="")
    return list(series.order_by("market").values_list("market", flat=True).distinct())


def prefilled(market: str, day: datetime.date) -> list[Prefilled]:
    """The day's own report, or else the last one before it, with what was reported shortly before that."""
    series = Series.objects.filter(source=own(), market=market)
    prices = Price.objects.filter(series__in=series, date__lte=day).exclude(state__in=(State.WITHDRAWN, State.REJECTED))
    last = prices.aggregate(last=Max("date"))["last"]
    if last is None:
        return []
    recent = prices.filter(date__gte=last - _REMEMBERED).select_related("series").order_by("date")
    newest = {price.series_id: price for price in recent}
    rows = [Prefilled(price, price.date != last) for price in newest.values()]
    return sorted(rows, key=lambda row: (row.left_out, row.price.series_id))[:MAX_PRODUCTS]


def doubts(quotes: list[Quote]) -> list[Quote]:
    return store_quotes(own(), quotes, state=State.ENTERED, dry_run=True).doubtful


def save_report(day: datetime.date, quotes: list[Quote], left_out: list[Series]) -> int:
    """Returns how many of the quotes now stand. Leaving out a product that was saved takes its price back."""
    source = own()
    reported = {series_key(source, identity_of(quote)): figures_of(quote) for quote in quotes}
    withdrawn = [series.pk for series in left_out if series.key not in reported]
    with transaction.atomic():
        Price.objects.filter(series__in=withdrawn, date=day, state=State.ENTERED).update(state=State.WITHDRAWN)
        latest.refresh(withdrawn)
        store_quotes(source, quotes, state=State.ENTERED)
        _follow_in_queue(source, day, quotes)
    standing = Price.objects.filter(series__key__in=reported, date=day, state__in=(State.ENTERED, State.ACCEPTED))
    return sum(reported[key] == tuple(figures) for key, *figures in standing.values_list("series__key", *FIGURES))


def _follow_in_queue(source: Source, day: datetime.date, quotes: list[Quote]) -> None:
    """Only a product's last reported figure may wait, or an editor could accept one that has since been corrected."""
    marks = {identity_of(quote): fingerprint(series_key(source, identity_of(quote)), quote) for quote in quotes}
    for held in HeldPrice.objects.filter(source=source, date=day, state__in=(State.COLLECTED, State.WITHDRAWN)):
        if mark := marks.get(identity_of(held.quote)):
            held.state = State.COLLECTED if held.fingerprint == mark else State.WITHDRAWN
            held.save(update_fields=["state"])
