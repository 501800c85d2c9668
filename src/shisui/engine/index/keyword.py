"""The keyword index, in a folder."""

from collections.abc import Iterable
from pathlib import Path

import tantivy

from shisui.engine.index import fields, matching
from shisui.engine.index.clauses import all_of, exactly, sampled, token
from shisui.engine.index.finding import MAX_COUNTED_EXACTLY, Finding
from shisui.engine.index.query import Query
from shisui.engine.index.records import Entry, Filters, LabelCounts, Ranking
from shisui.engine.index.snapshot import Snapshot

WRITER_BYTES = 128_000_000
_MAX_ALIAS_MEANINGS = 3


class KeywordIndex:
    """Any number of processes may search. Callers see to it that one writes at a time."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._index = tantivy.Index(fields.SCHEMA, str(folder))
        self._index.register_tokenizer("pairs", fields.PAIRS)
        self._index.config_reader("manual")
        self._meta = folder / "meta.json"
        self._latest: tuple[bytes, Snapshot] | None = None

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / "meta.json").exists()

    def replace(self, ids: Iterable[int], entries: Iterable[Entry]) -> None:
        """Remove these ids and add these entries, in one commit."""
        writer = self._index.writer(WRITER_BYTES, num_threads=1)
        try:
            writer.delete_documents_by_query(tantivy.Query.term_set_query(fields.SCHEMA, "id", list(ids)))
            for entry in entries:
                writer.add_document(fields.document(entry))
            writer.commit()
        finally:
            writer.wait_merging_threads()  # also lets go of Tantivy's lock

    def snapshot(self) -> Snapshot:
        # Left to itself, Tantivy sees another process's commit half a second late; and reloading is dear.
        meta, latest = self._meta.read_bytes(), self._latest
        if latest is None or latest[0] != meta:
            self._index.reload()
            latest = self._latest = (meta, Snapshot(self._index.searcher()))
        return latest[1]

    def search(
        self, query: Query, filters: Filters, limit: int, offset: int = 0, newest_first: bool = False
    ) -> Ranking:
        finding, end = Finding(query, filters, self.snapshot()), offset + limit
        if newest_first or query.is_blank:
            found = finding.newest(end)
        elif query.among is not None:
            met = set(finding.newest(len(query.among)).ids)
            found = Ranking([number for number in query.among if number in met], len(met))
        else:
            found = finding.best(end)
        return Ranking(found.ids[offset:end], found.total, found.scores[offset:end], found.is_estimate)

    def newest_labelled(self, filters: Filters, limit: int) -> list[int]:
        """Quicker than a blank search, which also counts its results."""
        snapshot, clause = self.snapshot(), all_of(matching.labelled(filters))
        return snapshot.ids(snapshot.searcher.search(clause, limit, count=False, order_by_field="time").hits)

    def count_labels(self, query: Query, filters: Filters) -> LabelCounts:
        """How many of the results carry each label, commonest first."""
        return Finding(query, filters, self.snapshot()).count_labels()

    def finds(self, query: Query, filters: Filters) -> bool:
        """Whether anything holds a whole word of the query that is longer than a character."""
        return any(self.holds(word, filters) for word in query.spellings if len(word) > 1)

    def holds(self, word: str, filters: Filters) -> bool:
        snapshot = self.snapshot()
        clause = all_of([exactly(word), *matching.labelled(filters)])
        if snapshot.word_frequency(word) > MAX_COUNTED_EXACTLY and snapshot.count(sampled(clause)):
            return True
        return snapshot.count(clause) > 0

    def words_starting(self, prefix: str, limit: int) -> list[str]:
        """The commonest in the title or opening of any entry, hidden or not."""
        return [word for word, _ in self.snapshot().searcher.terms_with_prefix("lead_words", prefix, limit=limit)]

    def labels_starting(self, prefix: str) -> list[str]:
        return [label for label, _ in self.snapshot().searcher.terms_with_prefix("labels", prefix)]

    def aliases_in(self, runs: Iterable[str], filters: Filters) -> dict[str, list[str]]:
        """The stretches of these runs that entries within the filters give as another name, and of what."""
        snapshot = self.snapshot()
        found: dict[str, list[str]] = {}
        for run in runs:
            for pair in dict.fromkeys(run[start : start + 2] for start in range(len(run) - 1)):
                for claim, _ in snapshot.searcher.terms_with_prefix("aliases", pair):
                    alias, _, name = claim.partition("=")
                    if alias in run and snapshot.count(all_of([token("aliases", claim), *matching.labelled(filters)])):
                        found.setdefault(alias, []).append(name)
        longest = [alias for alias in found if not any(alias in other and alias != other for other in found)]
        return {alias: found[alias][:_MAX_ALIAS_MEANINGS] for alias in longest}
