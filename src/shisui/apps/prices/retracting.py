"""Takes back what a stored page no longer gives, such as prices read under a wrong unit. The rows stay."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from shisui.apps.prices import latest
from shisui.apps.prices.identity import figures_of, fingerprint, identity_of, series_key
from shisui.apps.prices.models import FIGURES, HeldPrice, Price, State
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Source
from shisui.engine.extract.prices.checks import checked
from shisui.engine.extract.prices.quote import Quote

_BATCH = 200


def cited_pages(source: Source) -> set[int]:
    """The pages that a reading with other settings could take prices from, or give them back to."""
    states = (State.COLLECTED, State.RETRACTED)
    cited = Price.objects.filter(series__source=source, state__in=states).values_list("page", flat=True)
    held = HeldPrice.objects.filter(source=source, state__in=states).values_list("page", flat=True)
    return {page for page in cited.union(held) if page}


def retract_others(source: Source, quotes: Sequence[Quote], *, document_id: int, page_id: int) -> int:
    """`quotes` are all that the page now gives, and have been stored. Returns how many rows changed."""
    keyed = [(series_key(source, identity_of(quote)), quote) for quote in quotes]
    today = timezone.localdate()
    sound = {(key, quote.date, *figures_of(quote)) for key, quote in keyed if not checked(quote, today).doubt}
    of_page = {"document": document_id, "page": page_id, "state": State.COLLECTED}
    stored = Price.objects.filter(**of_page).values_list("pk", "series__key", "date", *FIGURES)
    count = 0
    for ids in batched([pk for pk, *said in stored if tuple(said) not in sound], _BATCH):
        with transaction.atomic():
            prices = Price.objects.filter(pk__in=ids, **of_page)
            series = set(prices.values_list("series", flat=True))
            count += prices.update(state=State.RETRACTED)
            latest.refresh(series)
    return count + _retract_held(source, {fingerprint(key, quote) for key, quote in keyed}, of_page)


def _retract_held(source: Source, marks: set[str], of_page: dict[str, int]) -> int:
    waiting = HeldPrice.objects.filter(source=source, **of_page)
    gone = [pk for pk, mark in waiting.values_list("pk", "fingerprint") if mark not in marks]
    return sum(waiting.filter(pk__in=ids).update(state=State.RETRACTED) for ids in batched(gone, _BATCH))
