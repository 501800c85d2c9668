"""Runs one query on one snapshot, at a cost that grows slowly with the collection."""

import time
from collections.abc import Callable, Iterator
from itertools import accumulate

from shisui.engine.index import matching
from shisui.engine.index.clauses import Clause
from shisui.engine.index.fields import SAMPLE_ONE_IN
from shisui.engine.index.freshness import freshness
from shisui.engine.index.query import Query
from shisui.engine.index.ranking import Score, Scorer
from shisui.engine.index.records import Filters, LabelCounts, Ranking
from shisui.engine.index.snapshot import Hits, Order, Snapshot

MAX_COUNTED_EXACTLY = 50_000
FEW_RESULTS = 10  # with fewer, near matches are results too
REORDERED = 100  # the best matches, which get the dearer scores. Fixed, so that every page sees the same order
MIN_FIRST_POSTINGS = 15_000  # the rarest tokens choose those matches; this many postings are always affordable
FIRST_POSTINGS_AN_ENTRY = 0.3


class Finding:
    def __init__(self, query: Query, filters: Filters, snapshot: Snapshot) -> None:
        self._query, self._snapshot, self._clauses = query, snapshot, snapshot.clauses
        snapshot.expect(_texts_of(query))
        self._conditions = matching.conditions(query, filters, self._clauses)
        self._results = self._meeting(matching.holding_a_word)
        may_be_huge = matching.most_matches(query, snapshot) > MAX_COUNTED_EXACTLY
        estimate = snapshot.count(self._clauses.sampled(self._results)) * SAMPLE_ONE_IN if may_be_huge else 0
        self._is_huge = estimate > MAX_COUNTED_EXACTLY
        self._total = estimate

    def newest(self, depth: int) -> Ranking:
        found = self._run(lambda: self._search(self._results, depth, "time"))
        return Ranking(found.ids, self._total, (), self._is_huge)

    def best(self, depth: int) -> Ranking:
        wanted = Scorer(self._query, self._snapshot).scores()
        parts, affordable = [score.clause for score in wanted], _affordable(wanted, self._snapshot.size)

        def first() -> int:
            return self._clauses.fitting(parts[:affordable], [self._results])

        def search() -> Hits:
            clause = self._clauses.scored(self._results, [self._clauses.any_of(parts[: first()])])
            return self._search(clause, max(depth, REORDERED), dated=REORDERED)

        ids, scores, _, dates = self._run(search)
        more, now = self._scores_of(ids[:REORDERED], parts[first() :]), time.time()
        for place, (it_ages, moment) in enumerate(dates):
            scores[place] = (scores[place] + more.get(ids[place], 0)) * (freshness(now - moment) if it_ages else 1)
        order = [*sorted(range(len(dates)), key=scores.__getitem__, reverse=True), *range(len(dates), len(ids))]
        return Ranking([ids[place] for place in order], self._total, [scores[place] for place in order], self._is_huge)

    def count_labels(self) -> LabelCounts:
        if self._is_huge:
            counts = self._snapshot.count_labels(self._clauses.sampled(self._results))
            return LabelCounts({label: count * SAMPLE_ONE_IN for label, count in counts.items()}, are_estimates=True)
        counts = self._snapshot.count_labels(self._results)
        if max(counts.values(), default=0) < FEW_RESULTS:  # near matches may be results too
            self._run(lambda: self._search(self._results, 1, "id"))
            counts = self._snapshot.count_labels(self._results)
        return LabelCounts(counts)

    def _meeting(self, holding: Callable[[Query, Snapshot, list[Clause]], Clause]) -> Clause:
        return self._clauses.all_of([holding(self._query, self._snapshot, self._conditions), *self._conditions])

    def _run(self, search: Callable[[], Hits]) -> Hits:
        """Notes the total, and searches again more widely if it is small."""
        query, found = self._query, search()
        if self._is_huge:
            return found
        if found.total < FEW_RESULTS and query.characters and not query.phrases and query.among is None:
            self._results = self._meeting(matching.holding_nearly)
            found = search()
        self._total = found.total
        return found

    def _search(self, clause: Clause, depth: int, order: Order = None, dated: int = 0) -> Hits:
        return self._snapshot.search(clause, depth, order, counted=not self._is_huge, dated=dated)

    def _scores_of(self, ids: list[int], parts: list[Clause]) -> dict[int, float]:
        sums: dict[int, float] = {}
        while ids and parts:
            count = self._clauses.fitting(parts)
            found = self._snapshot.search(self._clauses.scored(self._clauses.numbered(ids), parts[:count]), len(ids))
            sums |= {number: sums.get(number, 0) + score for number, score in zip(found.ids, found.scores, strict=True)}
            parts = parts[count:]
        return sums


def _affordable(scores: list[Score], size: int) -> int:
    """Common characters cost most and say least, so they are looked up only for the best matches."""
    budget = max(MIN_FIRST_POSTINGS, size * FIRST_POSTINGS_AN_ENTRY)
    return max(sum(spent <= budget for spent in accumulate(score.frequency for score in scores)), 3)


def _texts_of(query: Query) -> Iterator[str]:
    yield from (*query.runs, *query.phrases)
    for term in query.terms:
        yield from (term.text, *term.others)
