"""The parts that a search is put together from. Each back end spells the simple ones its own way."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias

from shisui.engine.index.fields import LATIN_WORD, PARTS
from shisui.engine.index.records import Filters, Without

Clause: TypeAlias = Any  # only the back end that made one looks into it


class Clauses(ABC):
    @abstractmethod
    def everything(self) -> Clause: ...

    @abstractmethod
    def token(self, field: str, text: str) -> Clause:
        """Scores by BM25."""

    @abstractmethod
    def in_a_row(self, field: str, texts: Sequence[str]) -> Clause: ...

    @abstractmethod
    def one_of(self, field: str, values: Collection[str] | Collection[int]) -> Clause: ...

    @abstractmethod
    def since(self, time: int) -> Clause: ...

    @abstractmethod
    def any_of(self, clauses: Iterable[Clause], least: int | None = None) -> Clause:
        """Scores add up, as in `all_of`. With no clauses, either matches nothing."""

    @abstractmethod
    def all_of(self, clauses: Iterable[Clause]) -> Clause: ...

    @abstractmethod
    def none_of(self, clauses: Iterable[Clause]) -> Clause: ...

    @abstractmethod
    def best_of(self, clauses: Sequence[Clause]) -> Clause:
        """Only the highest score counts."""

    @abstractmethod
    def boosted(self, clause: Clause, factor: float) -> Clause: ...

    @abstractmethod
    def constant(self, clause: Clause, score: float) -> Clause: ...

    @abstractmethod
    def scored(self, results: Clause, scores: Sequence[Clause]) -> Clause:
        """Matches just the results, each with the sum of the scores that it gets."""

    def fitting(self, clauses: Sequence[Clause], beside: Sequence[Clause] = (), share: float = 1) -> int:
        """How many of the first clauses go into a share of the room that one search has left beside some others."""
        return len(clauses)

    def numbered(self, ids: Collection[int]) -> Clause:
        return self.one_of("id", ids)

    def sampled(self, clause: Clause) -> Clause:
        return self.all_of([self.token("sample", "in"), clause])

    def labelled(self, filters: Filters) -> list[Clause]:
        return [self._without(each) if isinstance(each, Without) else self.one_of("labels", each) for each in filters]

    def _without(self, group: Without) -> Clause:
        hidden = self.one_of("labels", group.labels)
        if group.unless:
            hidden = self.all_of([hidden, self.none_of([self.one_of("labels", group.unless)])])
        return self.none_of([hidden])

    def phrase(self, text: str) -> Clause:
        characters = [character for character in text if not character.isspace()]
        if len(characters) == 1:  # Tantivy panics on a phrase of one term
            return self.any_of(self.token(f"{part}_characters", characters[0]) for part in PARTS)
        return self.any_of(self.in_a_row(f"{part}_characters", characters) for part in PARTS)

    def exactly(self, word: str) -> Clause:
        """As a phrase, but a Latin word is not found inside a longer one."""
        if LATIN_WORD.fullmatch(word):
            return self.any_of(self.token(f"{part}_words", word) for part in PARTS)
        if len(word) == 2:
            return self.any_of(self.token(f"{part}_pairs", word) for part in PARTS)
        return self.phrase(word)
