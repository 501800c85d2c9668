"""Notices prices that pass a threshold. Each series is told of once, until it has been seen on the other side."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import cache

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from shisui.apps.prices.finding import standard_name
from shisui.apps.prices.models import Price, Series
from shisui.apps.prices.visibility import series_for
from shisui.apps.subscriptions.matching import live_subscriptions, record_finds
from shisui.apps.subscriptions.models import Kind, Subscription
from shisui.apps.subscriptions.thresholds import Threshold

RECENT = timedelta(days=10)  # an older price is an archive's; a weekly report may be a few days late


class Crossings:
    """Remembers each product's prices and subscriptions as last seen, and skips those that have not changed."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def check(self) -> Iterator[None]:
        """Pauses after each product. Prices are read after subscriptions, so older ones never replace newer."""
        by_product = defaultdict(list)
        for subscription in live_subscriptions(Kind.PRICE):
            by_product[_product(subscription)].append(subscription)
        for product, subscriptions in by_product.items():
            quoted = series_for(None).filter(name=product).values_list("pk", "latest_date", "latest_value")
            if self._seen.get(product) != (state := hash((frozenset(quoted), *subscriptions))):
                comparable = cache(lambda scope: list(scope.comparable()))
                for each in subscriptions:
                    threshold = Threshold(**each.terms)
                    _follow(each, threshold, comparable(replace(threshold, direction="", amount=0)))
                self._seen[product] = state
            yield


def _product(subscription: Subscription) -> str:
    """The lexicon may have given it another standard name since."""
    return standard_name(subscription.terms["product"])


def _follow(subscription: Subscription, threshold: Threshold, series: list[Series]) -> None:
    before, recent = set(subscription.beyond), timezone.localdate() - RECENT
    passed = [each for each in series if threshold.is_passed(each, each.latest_value)]
    # One that is hidden for a while keeps its side.
    beyond = before.difference(each.pk for each in series).union(each.pk for each in passed)
    if beyond == before:
        return
    crossed = [each.pk for each in passed if each.pk not in before and (each.latest_date or recent) >= recent]
    days = {each.pk: each.latest_date for each in passed}
    rows = Price.objects.filter(series__in=crossed, date__gte=recent).values_list("pk", "series", "date")
    prices = [pk for pk, number, day in rows if days[number] == day]
    with transaction.atomic():
        unchanged = Subscription.objects.filter(pk=subscription.pk, version=subscription.version)
        if unchanged.update(beyond=sorted(beyond), version=F("version") + 1) and prices:
            record_finds({subscription.pk: prices})
