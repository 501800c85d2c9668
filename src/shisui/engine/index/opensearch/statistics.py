"""How many entries hold each token. A made-up document's term vectors say so without reading any postings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.opensearch.cluster import Cluster
from shisui.engine.index.snapshot import REMEMBERED_TOKENS

Key = tuple[str, str]  # a field and a token's text
_OPTIONS = {"term_statistics": True, "positions": False, "offsets": False, "payloads": False}


class Statistics:
    def __init__(self, cluster: Cluster, index: str, routings: Sequence[str]) -> None:
        """`routings` lead to one shard each, since a shard knows only its own entries."""
        self._cluster, self._index, self._routings = cluster, index, routings
        self._known: dict[Key, int] = {}
        self.filled: dict[str, int] = {}  # how many entries have anything in each field

    def holding(self, field: str, text: str) -> int:
        known = self._known.get((field, text))
        return self._fetch({(field, text)})[field, text] if known is None else known

    def expect(self, keys: Iterable[Key]) -> None:
        if missing := {key for key in keys if key not in self._known}:
            self._fetch(missing)

    def _fetch(self, keys: set[Key]) -> dict[Key, int]:
        counts, filled = Counter[Key](), Counter[str]()
        for shard in self._ask(keys):
            if "error" in shard:
                raise IndexUnavailableError(f"a shard of OpenSearch did not answer: {shard['error'].get('type')}")
            for field, vector in shard.get("term_vectors", {}).items():
                filled[field] += max(vector.get("field_statistics", {}).get("doc_count", 0), 0)
                counts.update({(field, text): term.get("doc_freq", 0) for text, term in vector["terms"].items()})
        if len(self._known) > REMEMBERED_TOKENS:
            self._known = {}
        found = {key: counts[key] for key in keys}
        self.filled |= filled
        self._known |= found
        return found

    def _ask(self, keys: set[Key]) -> list[dict[str, Any]]:
        document = defaultdict(list)
        for field, text in keys:
            document[field].append(text)
        requests = [{"doc": document, "routing": routing, **_OPTIONS} for routing in self._routings]
        with self._cluster.client() as client:
            shards: list[dict[str, Any]] = client.mtermvectors(index=self._index, body={"docs": requests})["docs"]
        if any(shard.get("error", {}).get("type") == "index_not_found_exception" for shard in shards):
            raise FileNotFoundError("OpenSearch has no such index")
        return shards
