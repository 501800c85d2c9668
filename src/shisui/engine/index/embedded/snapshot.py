from collections.abc import Collection
from typing import Any

import tantivy

from shisui.engine.index.embedded.clauses import EmbeddedClauses
from shisui.engine.index.snapshot import MAX_COUNTED_LABELS, Hits, Order, Snapshot


class EmbeddedSnapshot(Snapshot):
    clauses = EmbeddedClauses()

    def __init__(self, searcher: tantivy.Searcher) -> None:
        super().__init__(searcher.num_docs, searcher.doc_freq)
        self._searcher: Any = searcher  # its stubs lack the count of results

    def own_rarity(self, field: str, frequency: int) -> float:
        return self.rarity(frequency)

    def count(self, clause: tantivy.Query) -> int:
        # Ordering by a field spares Tantivy the scores.
        return int(self._searcher.search(clause, 1, order_by_field="id").count)

    def search(
        self, clause: tantivy.Query, depth: int, order: Order = None, counted: bool = False, dated: int = 0
    ) -> Hits:
        # Tantivy sets memory aside for every hit asked for, and panics on a limit of nothing.
        found = self._searcher.search(clause, max(min(depth, self.size), 1), count=counted, order_by_field=order)
        hits, read = found.hits, self._searcher.fast_field_values
        addresses = [address for _, address in hits]
        first = addresses[:dated]
        dates = list(zip(read("ages", first), read("time", first), strict=True)) if first else []
        return Hits(read("id", addresses), [score for score, _ in hits], found.count or 0, dates)

    def count_labels(self, clause: tantivy.Query) -> dict[str, int]:
        request = {"labels": {"terms": {"field": "labels", "size": MAX_COUNTED_LABELS}}}
        buckets = self._searcher.aggregate(clause, request)["labels"]["buckets"]
        return {bucket["key"]: bucket["doc_count"] for bucket in buckets}

    def terms_starting(self, field: str, prefixes: Collection[str], limit: int | None = None) -> list[str]:
        return [term for each in prefixes for term, _ in self._searcher.terms_with_prefix(field, each, limit=limit)]
