"""The keyword index, whatever the back end."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from pathlib import Path

from shisui.engine.index.fields import SAMPLE_ONE_IN
from shisui.engine.index.finding import Finding
from shisui.engine.index.query import Query
from shisui.engine.index.records import Entry, Filters, LabelCounts, Ranking
from shisui.engine.index.snapshot import Snapshot

_META = "meta.json"  # changes with every commit
_MAX_ALIAS_MEANINGS = 3
_SURELY_SAMPLED = 10 * SAMPLE_ONE_IN  # entries; the sample then nearly always has one, and is quicker to count


class KeywordIndex(ABC):
    """Any number of processes may search. Callers see to it that one writes at a time."""

    def __init__(self, folder: Path) -> None:
        self._meta = folder / _META
        self._latest: tuple[bytes, Snapshot] | None = None

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / _META).exists()

    @abstractmethod
    def replace(self, ids: Iterable[int], entries: Iterable[Entry]) -> None:
        """Remove these ids and add these entries. On return every process sees the change."""

    @abstractmethod
    def _load(self, meta: bytes) -> Snapshot: ...

    def check(self) -> None:  # noqa: B027
        """Raises if an index that is kept elsewhere is gone, or cannot be reached."""

    def snapshot(self) -> Snapshot:
        meta, latest = self._meta.read_bytes(), self._latest
        if latest is None or latest[0] != meta:  # loading is dear
            latest = self._latest = (meta, self._load(meta))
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
        snapshot = self.snapshot()
        return snapshot.search(snapshot.clauses.all_of(snapshot.clauses.labelled(filters)), limit, "time").ids

    def count_labels(self, query: Query, filters: Filters) -> LabelCounts:
        """How many of the results carry each label, commonest first."""
        return Finding(query, filters, self.snapshot()).count_labels()

    def finds(self, query: Query, filters: Filters) -> bool:
        """Whether anything holds a whole word of the query that is longer than a character."""
        return any(self.holds(word, filters) for word in query.spellings if len(word) > 1)

    def holds(self, word: str, filters: Filters) -> bool:
        snapshot = self.snapshot()
        clauses = snapshot.clauses
        clause = clauses.all_of([clauses.exactly(word), *clauses.labelled(filters)])
        if snapshot.word_frequency(word) > _SURELY_SAMPLED and snapshot.count(clauses.sampled(clause)):
            return True
        return snapshot.count(clause) > 0

    def words_starting(self, prefix: str, limit: int) -> list[str]:
        """The commonest in the title or opening of any entry, hidden or not."""
        return self.snapshot().terms_starting("lead_words", [prefix], limit)

    def labels_starting(self, prefix: str) -> list[str]:
        return self.snapshot().terms_starting("labels", [prefix])

    def aliases_in(self, runs: Collection[str], filters: Filters) -> dict[str, list[str]]:
        """The stretches of these runs that entries within the filters give as another name, and of what."""
        snapshot = self.snapshot()
        clauses, found = snapshot.clauses, dict[str, list[str]]()
        pairs = dict.fromkeys(run[start : start + 2] for run in runs for start in range(len(run) - 1))
        for claim in snapshot.terms_starting("aliases", pairs):
            alias, _, name = claim.partition("=")
            if any(alias in run for run in runs) and snapshot.count(
                clauses.all_of([clauses.token("aliases", claim), *clauses.labelled(filters)])
            ):
                found.setdefault(alias, []).append(name)
        longest = [alias for alias in found if not any(alias in other and alias != other for other in found)]
        return {alias: found[alias][:_MAX_ALIAS_MEANINGS] for alias in longest}
