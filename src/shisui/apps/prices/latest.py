"""Keeps each series' copy of its last two shown prices true."""

from collections.abc import Iterable

from django.db.models import Case, Count, Exists, OuterRef, Subquery, When
from django.db.models.functions import Coalesce

from shisui.apps.prices.models import Price, Series
from shisui.apps.prices.visibility import shown_prices, undecided_prices
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Source, Visibility

_BATCH = 500
_HELD_BATCH = 20  # the series of a source that is held for review are read from end to end


def refresh(series_ids: Iterable[int], batch: int = _BATCH) -> None:
    for ids in batched(series_ids, batch):
        newest = shown_prices().filter(series=OuterRef("pk")).order_by("-date")
        is_held = Exists(Source.objects.filter(pk=OuterRef("source"), visibility=Visibility.REVIEW))
        waiting = undecided_prices().filter(series=OuterRef("pk")).values("series").annotate(count=Count("pk"))
        Series.objects.filter(pk__in=ids).update(
            latest_date=Subquery(newest.values("date")[:1]),
            latest_value=Subquery(newest.values("value")[:1]),
            previous_date=Subquery(newest.values("date")[1:2]),
            previous_value=Subquery(newest.values("value")[1:2]),
            accepted_only=is_held,
            unreviewed=Case(When(is_held, then=Coalesce(Subquery(waiting.values("count")), 0)), default=0),
        )


def follow_documents(ids: list[int], **_: object) -> None:
    """An editor may have dropped or restored them."""
    refresh(Price.objects.filter(document__in=ids).values_list("series", flat=True).distinct())


def follow_source(instance: Source, **_: object) -> None:
    is_held = instance.visibility == Visibility.REVIEW
    behind = Series.objects.filter(source=instance).exclude(accepted_only=is_held)
    refresh(behind.values_list("pk", flat=True), _HELD_BATCH if is_held else _BATCH)
