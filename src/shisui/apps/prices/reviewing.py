"""Editors' decisions on prices."""

import datetime
from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from shisui.apps.prices import latest
from shisui.apps.prices.identity import figures_of, identity_of
from shisui.apps.prices.models import HeldPrice, Price, State
from shisui.apps.prices.storing import store_quotes
from shisui.apps.sources.batches import batched
from shisui.engine.extract.prices.quote import Quote

_BATCH = 100
_EARLIEST_DAY = datetime.date(1980, 1, 1)


def accept(waiting: HeldPrice | Price, quote: Quote) -> None:
    """Publish `quote`, the editor's version of it."""
    with transaction.atomic():
        # Rejected first, so that a price which the editor moved to another day or series leaves its old place.
        _decide(waiting, State.REJECTED if isinstance(waiting, Price) else State.ACCEPTED)
        store_quotes(
            waiting.source, [quote], document_id=waiting.document_id, page_id=waiting.page_id, state=State.ACCEPTED
        )


def reject(waiting: HeldPrice | Price) -> None:
    with transaction.atomic():
        _decide(waiting, State.REJECTED)


def decide_prices(prices: QuerySet[Price], state: State) -> int:
    count = 0
    for ids in batched(prices.order_by("series").values_list("pk", flat=True), 5 * _BATCH):
        with transaction.atomic():
            batch = Price.objects.filter(pk__in=ids, state__in=(State.COLLECTED, State.ENTERED))
            series = set(batch.values_list("series", flat=True))
            count += batch.update(state=state)
            latest.refresh(series)
    return count


def reject_held(held: QuerySet[HeldPrice]) -> int:
    batches = batched(held.values_list("pk", flat=True), 10 * _BATCH)
    return sum(_undecided(ids).update(state=State.REJECTED) for ids in batches)


def accept_held(held: QuerySet[HeldPrice]) -> int:
    """Accept as they stand those that need no correction or choice. The rest stay in the queue."""
    rivals: dict[tuple[object, ...], list[HeldPrice]] = defaultdict(list)
    for each in held.prefetch_related("source").iterator(2000):
        if is_complete(each.quote):
            rivals[each.source_id, identity_of(each.quote), each.date].append(each)
    by_page = defaultdict(list)
    for each, *others in rivals.values():
        if not others:
            by_page[each.source, each.document_id, each.page_id].append(each)
    for (source, document_id, page_id), of_page in by_page.items():
        for some in batched(of_page, _BATCH):
            with transaction.atomic():
                batch = _undecided([each.pk for each in some])
                quotes = [each.quote for each in batch]
                batch.update(state=State.ACCEPTED)
                store_quotes(source, quotes, document_id=document_id, page_id=page_id, state=State.ACCEPTED)
    return sum(map(len, by_page.values()))


def is_complete(quote: Quote) -> bool:
    figures = [figure for figure in figures_of(quote) if figure is not None]
    has_figures = bool(figures) and min(figures) > 0 and is_in_order(quote)
    return bool(quote.product and quote.date and is_possible_day(quote.date) and quote.unit and has_figures)


def is_possible_day(day: datetime.date) -> bool:
    return _EARLIEST_DAY <= day <= timezone.localdate() + datetime.timedelta(days=1)


def is_in_order(quote: Quote) -> bool:
    figures = [figure for figure in (quote.low, quote.average, quote.high) if figure is not None]
    return figures == sorted(figures)


def _decide(waiting: HeldPrice | Price, state: State) -> None:
    waiting.state = state
    waiting.save(update_fields=["state"])
    if isinstance(waiting, Price):
        latest.refresh([waiting.series_id])


def _undecided(ids: list[int]) -> QuerySet[HeldPrice]:
    return HeldPrice.objects.filter(pk__in=ids, state=State.COLLECTED)
