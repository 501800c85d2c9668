"""The index as one commit left it: how common each token is there, and what a back end must be able to answer."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from shisui.engine.index.clauses import Clause, Clauses
from shisui.engine.index.fields import LATIN_WORD, PARTS

MAX_COUNTED_LABELS = 10_000
REMEMBERED_TOKENS = 50_000
Order = Literal["time", "id"] | None  # highest first; None is by score


class Token(NamedTuple):
    form: str  # words, pairs or characters
    text: str


class Hits(NamedTuple):
    ids: list[int]
    scores: list[float]
    total: int  # if they were counted
    dates: list[tuple[bool, int]]  # whether it ages, and its time, for as many of the first as were asked for


class Snapshot(ABC):
    clauses: Clauses

    def __init__(self, size: int, holding: Callable[[str, str], int]) -> None:
        """`holding` says how many entries have a token in a field."""
        self.size, self.holding = size, holding
        # The function must not hold `self`, or an old commit's files would stay open until a garbage collection.
        self.frequencies = lru_cache(REMEMBERED_TOKENS)(
            lambda token: tuple(holding(f"{part}_{token.form}", token.text) for part in PARTS)
        )

    def expect(self, texts: Iterable[str]) -> None:  # noqa: B027
        """The tokens within these will be asked about, so a distant back end should fetch them all at once."""

    def frequency(self, token: Token) -> int:
        """About how many entries hold it. Hidden and lately removed ones count too."""
        return int(max(self.frequencies(token)))

    def word_frequency(self, word: str) -> int:
        return min(map(self.frequency, tokens_of(word)))

    def rarity(self, frequency: int) -> float:
        return rarity(frequency, self.size)

    @abstractmethod
    def own_rarity(self, field: str, frequency: int) -> float:
        """What the back end multiplies a token's score by."""

    @abstractmethod
    def count(self, clause: Clause) -> int: ...

    @abstractmethod
    def search(
        self, clause: Clause, depth: int, order: Order = None, counted: bool = False, dated: int = 0
    ) -> Hits: ...

    @abstractmethod
    def count_labels(self, clause: Clause) -> dict[str, int]:
        """Commonest first."""

    @abstractmethod
    def terms_starting(self, field: str, prefixes: Collection[str], limit: int | None = None) -> list[str]:
        """Commonest first, for each prefix."""


def rarity(frequency: int, among: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(among - frequency, 0) + 0.5) / (frequency + 0.5))


def tokens_of(word: str) -> list[Token]:
    """Chinese may sit inside a longer word (猪 in 仔猪); Latin letters and digits must be the whole word."""
    if word.isascii():
        return [Token("words", each) for each in LATIN_WORD.findall(word) or [word]]
    if len(word) == 1:
        return [Token("characters", word)]
    return [Token("pairs", word[start : start + 2]) for start in range(len(word) - 1)]
