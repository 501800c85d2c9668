import errno
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import tantivy

from shisui.engine.index.embedded.schema import PAIRS, SCHEMA, document
from shisui.engine.index.embedded.snapshot import EmbeddedSnapshot
from shisui.engine.index.keyword import KeywordIndex
from shisui.engine.index.records import Entry
from shisui.engine.index.snapshot import Snapshot

WRITER_BYTES = 128_000_000
_LEAST_FREE_BYTES = 1_000_000


class EmbeddedIndex(KeywordIndex):
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._index = tantivy.Index(SCHEMA, str(folder))
        self._index.register_tokenizer("pairs", PAIRS)
        self._index.config_reader("manual")
        super().__init__(folder)

    def replace(self, ids: Iterable[int], entries: Iterable[Entry]) -> None:
        try:
            self._write(ids, entries)
        except ValueError as error:
            # When its writing thread fails, Tantivy drops the cause.
            if shutil.disk_usage(self._meta.parent).free < _LEAST_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
            raise

    def _write(self, ids: Iterable[int], entries: Iterable[Entry]) -> None:
        writer = self._index.writer(WRITER_BYTES, num_threads=1)
        try:
            writer.delete_documents_by_query(tantivy.Query.term_set_query(SCHEMA, "id", list(ids)))
            for entry in entries:
                writer.add_document(document(entry))
            writer.commit()
        finally:
            writer.wait_merging_threads()  # also lets go of Tantivy's lock

    def _load(self, meta: bytes) -> Snapshot:
        self._index.reload()  # left to itself, Tantivy sees another process's commit half a second late
        return EmbeddedSnapshot(self._index.searcher())
