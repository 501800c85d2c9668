import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from shisui.engine.index.fields import PARTS
from shisui.engine.index.opensearch.clauses import Json, OpenSearchClauses
from shisui.engine.index.opensearch.cluster import Cluster
from shisui.engine.index.opensearch.schema import MAX_DEPTH
from shisui.engine.index.opensearch.statistics import Statistics
from shisui.engine.index.snapshot import MAX_COUNTED_LABELS, Hits, Order, Snapshot, Token, rarity, tokens_of

MAX_TERMS = 60_000  # a cluster gives at most 65,535 buckets
_ENTRIES_SAMPLED = 5000  # of each shard, for the commonest few words
_TANTIVY_GAIN = 2.2  # BM25's k1 + 1, which Lucene leaves out
_KEPT = "hits.total.value,hits.hits.sort,hits.hits.fields,aggregations"


class OpenSearchSnapshot(Snapshot):
    """Only its statistics stand still: a search sees whatever has been committed since."""

    clauses = OpenSearchClauses()

    def __init__(self, cluster: Cluster, index: str, size: int, routings: Sequence[str]) -> None:
        self._cluster, self._index, self._statistics = cluster, index, Statistics(cluster, index, routings)
        super().__init__(size, self._statistics.holding)

    def expect(self, texts: Iterable[str]) -> None:
        tokens = {token for text in texts if text for token in _tokens_within(text)}
        keys = [(f"{part}_{form}", text) for form, text in tokens for part in PARTS]
        self._statistics.expect([*keys, *(("opening_pairs", text) for form, text in tokens if form == "pairs")])

    def word_frequency(self, word: str) -> int:
        self.expect([word])
        return super().word_frequency(word)

    def own_rarity(self, field: str, frequency: int) -> float:
        return rarity(frequency, self._statistics.filled.get(field, self.size)) / _TANTIVY_GAIN

    def count(self, clause: Json) -> int:
        return int(self._ask(query=clause, size=0, track_total_hits=True)["hits"]["total"]["value"])

    def search(self, clause: Json, depth: int, order: Order = None, counted: bool = False, dated: int = 0) -> Hits:
        found = self._ask(
            # By the whole index's statistics, so that an entry's score does not depend on its shard.
            "query_then_fetch" if order else "dfs_query_then_fetch",
            query=clause,
            size=min(depth, MAX_DEPTH),
            sort=[{order or "_score": "desc"}, {"id": "asc"}],  # replicas would break ties differently
            track_total_hits=counted,
            stored_fields="_none_",
            docvalue_fields=["ages", "time"] if dated else [],
        ).get("hits", {})
        hits = found.get("hits", [])
        dates = [(hit["fields"]["ages"][0], hit["fields"]["time"][0]) for hit in hits[:dated]]
        total = found["total"]["value"] if counted else 0
        return Hits([hit["sort"][1] for hit in hits], [hit["sort"][0] for hit in hits], total, dates)

    def count_labels(self, clause: Json) -> dict[str, int]:
        return self._commonest({"field": "labels", "size": MAX_COUNTED_LABELS}, query=clause)

    def terms_starting(self, field: str, prefixes: Collection[str], limit: int | None = None) -> list[str]:
        if not prefixes:
            return []
        pattern = "|".join(re.sub(r"[^\w]", r"\\\g<0>", prefix) for prefix in prefixes)
        terms = {"field": field, "size": limit or MAX_TERMS, "include": f"({pattern}).*"}
        if field != "labels":  # numbering a large vocabulary after every commit would cost more than it saves
            terms["execution_hint"] = "map"
        holding = self.clauses.any_of({"prefix": {field: prefix}} for prefix in prefixes)
        return list(self._commonest(terms, query=holding, **({"terminate_after": _ENTRIES_SAMPLED} if limit else {})))

    def _commonest(self, terms: Json, **body: object) -> dict[str, int]:
        found = self._ask(size=0, track_total_hits=False, aggs={"found": {"terms": terms}}, **body)
        return {bucket["key"]: bucket["doc_count"] for bucket in found["aggregations"]["found"]["buckets"]}

    def _ask(self, how: str = "query_then_fetch", /, **body: object) -> Any:
        with self._cluster.client() as client:
            return client.search(
                index=self._index, body=body, search_type=how, allow_partial_search_results=False, filter_path=_KEPT
            )


def _tokens_within(text: str) -> list[Token]:
    return [*tokens_of(text), *(Token("characters", character) for character in text)]
