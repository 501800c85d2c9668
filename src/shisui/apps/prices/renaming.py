"""Keeps each series under the name and class that the lexicon now gives its product."""

from collections import defaultdict

from shisui.apps.prices.identity import name_and_class
from shisui.apps.prices.models import Series
from shisui.apps.sources.batches import batched

_BATCH = 500


def follow_lexicon(**_: object) -> None:
    behind = defaultdict(list)
    for pk, product, name, commodity in Series.objects.values_list("pk", "product", "name", "commodity"):
        if (wanted := name_and_class(product)) != (name, commodity):
            behind[wanted].append(pk)
    for (name, commodity), ids in behind.items():
        for batch in batched(ids, _BATCH):
            Series.objects.filter(pk__in=batch).update(name=name, commodity=commodity)
