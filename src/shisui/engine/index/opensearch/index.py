import json
import uuid
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from opensearchpy.helpers import bulk

from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.keyword import KeywordIndex
from shisui.engine.index.opensearch.clauses import Json
from shisui.engine.index.opensearch.cluster import WRITE_SECONDS, Cluster
from shisui.engine.index.opensearch.schema import definition, document
from shisui.engine.index.opensearch.snapshot import OpenSearchSnapshot
from shisui.engine.index.records import Entry
from shisui.engine.index.snapshot import Snapshot

_BULK_BYTES = 5_000_000


class OpenSearchIndex(KeywordIndex):
    """Named after a folder, which holds only a note of the last commit: readers keep statistics until it changes."""

    def __init__(self, cluster: Cluster, folder: Path) -> None:
        super().__init__(folder)
        self._cluster, self._name = cluster, f"{cluster.prefix}-{folder.name}"
        # A write to the name of a deleted index would quietly make a new one, empty and with no mapping.
        self._alias = f"{self._name}-writing"

    @classmethod
    def create(cls, cluster: Cluster, folder: Path) -> "OpenSearchIndex":
        index, routings = cls(cluster, folder), dict[int, str]()
        with cluster.client() as client:
            body = definition(cluster.shards) | {"aliases": {index._alias: {}}}
            client.indices.create(index=index._name, body=body, request_timeout=WRITE_SECONDS)
            tried = map(str, count())
            while len(routings) < cluster.shards:
                routing = next(tried)
                routings[client.search_shards(index=index._name, routing=routing)["shards"][0][0]["shard"]] = routing
        folder.mkdir(parents=True, exist_ok=True)
        index._note(0, list(routings.values()))
        return index

    def check(self) -> None:
        snapshot = self.snapshot()
        snapshot.count(snapshot.clauses.numbered([0]))

    def replace(self, ids: Iterable[int], entries: Iterable[Entry]) -> None:
        routings = json.loads(self._meta.read_bytes())["routings"]
        with self._cluster.client() as client:
            bulk(
                client,
                _actions(ids, entries),
                index=self._alias,
                require_alias=True,
                ignore_status=404,  # of an id that was never there. If the index is not, the refresh says so
                max_chunk_bytes=_BULK_BYTES,
                request_timeout=WRITE_SECONDS,
            )
            if client.indices.refresh(index=self._alias, request_timeout=WRITE_SECONDS)["_shards"]["failed"]:
                raise IndexUnavailableError("a shard of OpenSearch could not be refreshed")
            self._note(client.count(index=self._name)["count"], routings)

    def _note(self, size: int, routings: list[str]) -> None:
        written = self._meta.with_suffix(".new")
        written.write_text(json.dumps({"commit": uuid.uuid4().hex, "size": size, "routings": routings}), "ascii")
        written.replace(self._meta)

    def _load(self, meta: bytes) -> Snapshot:
        noted = json.loads(meta)
        return OpenSearchSnapshot(self._cluster, self._name, noted["size"], noted["routings"])


def _actions(ids: Iterable[int], entries: Iterable[Entry]) -> Iterator[Json]:
    gone = set(ids)
    for entry in entries:
        gone.discard(entry.id)
        yield {"_id": str(entry.id), "_source": document(entry)}
    yield from ({"_op_type": "delete", "_id": str(number)} for number in gone)
