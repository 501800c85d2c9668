"""One search, for the page, the API and the command line alike."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from shisui.apps.catalog.models import Document
from shisui.apps.search.collapsing import collapsed
from shisui.apps.search.indexing import keyword_index
from shisui.apps.search.labels import labels_meaning, public_filters, site_labels, with_institutions
from shisui.apps.search.loading import documents_numbered
from shisui.apps.search.vocabulary import TermStatistics, suggestions, term_statistics
from shisui.apps.semantic import retrieval
from shisui.engine.index.finding import REORDERED
from shisui.engine.index.highlighting import Fragment, Highlighter
from shisui.engine.index.query import Query, folded_query, parse_query, without_operators
from shisui.engine.index.records import Filters, LabelCounts, Ranking
from shisui.engine.index.spelling import Correction, Speller
from shisui.engine.lexicon.loading import current

__all__ = ["MAX_RESULTS", "Hit", "Mode", "Results", "Search", "TermStatistics", "suggestions", "term_statistics"]

MAX_RESULTS = 1000  # how deep a page or an API call may go
Mode = Literal["default", "keyword", "semantic"]
_DAY_SECONDS = 86_400
_MAX_DAYS_DIGITS = 5


@dataclass
class Hit:
    document: Document
    highlighter: Highlighter

    @property
    def title(self) -> list[Fragment]:
        return self.highlighter.mark(str(self.document))

    @property
    def snippet(self) -> list[Fragment]:
        return self.highlighter.snippet(self.document.searched_text)


@dataclass
class Results:
    hits: list[Hit]
    total: int
    total_is_estimate: bool = False


class Search:
    def __init__(
        self,
        typed: str,
        chosen: Mapping[str, str] | None = None,
        *,
        public_only: bool = True,
        mode: Mode = "default",
        newest_first: bool = False,
    ) -> None:
        """`chosen` holds one value for each of some facets, and `since` in days. With nothing typed, all match."""
        self.typed, self.chosen, self.mode, self.newest_first = typed, dict(chosen or {}), mode, newest_first
        self.best_ids: list[int] = []  # known once results have been read, unless those are by date
        self._index = keyword_index()
        self._public_only = public_only
        self._visible = public_filters() if public_only else []

    @property
    def did_you_mean(self) -> str | None:
        return self._correction.text if self._correction else None

    @cached_property
    def corrected(self) -> bool:
        """Whether the results are already those of `did_you_mean`. What stands in quotes is never corrected."""
        if self._correction is None:
            return False
        return self._correction.is_sure or not self._index.finds(parse_query(self.typed, current()), self._visible)

    @cached_property
    def query(self) -> Query:
        query = parse_query(self.meant, current())
        query = query.with_aliases(self._index.aliases_in(query.runs, self._visible))
        days = str(self.chosen.get("since", ""))
        if days.isdecimal() and len(days) <= _MAX_DAYS_DIGITS:
            return replace(query, since=int(time.time()) - int(days) * _DAY_SECONDS)
        return query

    def results(self, limit: int, offset: int = 0) -> Results:
        ranking = collapsed(self._best, self._public_only, offset + limit)
        highlighter = Highlighter(self.query.highlights)
        hits = [Hit(each, highlighter) for each in documents_numbered(ranking.ids[offset:], self._public_only)]
        return Results(hits, ranking.total, ranking.is_estimate)

    @cached_property
    def label_counts(self) -> dict[str, int]:
        return with_institutions(self._counted.counts)

    @property
    def counts_are_estimates(self) -> bool:
        return self._counted.are_estimates

    @cached_property
    def _correction(self) -> Correction | None:
        snapshot = self._index.snapshot()
        snapshot.expect([folded_query(self.typed)])
        speller = Speller(current(), snapshot.word_frequency, lambda word: self._index.holds(word, self._visible))
        return speller.correct(self.typed)

    @property
    def meant(self) -> str:
        return self.did_you_mean if self.did_you_mean and self.corrected else self.typed

    @cached_property
    def _filters(self) -> Filters:
        groups = [labels_meaning(facet, value) for facet, value in self.chosen.items() if facet != "since"]
        if self.query.sites or self.query.excluded_sites:
            groups.append(site_labels(self._index, self.query.sites, self.query.excluded_sites))
        return [*groups, *self._visible]

    @cached_property
    def _counted(self) -> LabelCounts:
        return self._index.count_labels(self._results_query, self._filters)

    @cached_property
    def _results_query(self) -> Query:
        """In the semantic mode the spaces choose the results, and the index only filters and counts them."""
        if self.mode != "semantic" or self.query.is_blank:
            return self.query
        return replace(self.query, among=tuple(retrieval.nearest(without_operators(self.meant), MAX_RESULTS)))

    def _best(self, depth: int) -> Ranking:
        ranking = self._index.search(self._results_query, self._filters, depth, newest_first=self.newest_first)
        if self.mode == "default" and ranking.scores:
            ids, scores = ranking.ids[:REORDERED], list(ranking.scores[:REORDERED])
            fused = retrieval.rerank(without_operators(self.meant), ids, scores)
            ranking = replace(ranking, ids=[*fused, *ranking.ids[REORDERED:]])
        self.best_ids = [] if self.newest_first else ranking.ids
        return ranking
