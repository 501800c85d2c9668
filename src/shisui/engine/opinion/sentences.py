"""A text as sentences, each with the words of the vocabulary in it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from shisui.engine.opinion.vocabulary import Cue, Word, words_in

# A run without a full stop, such as a flattened table, is cut so that pairing its words stays cheap.
_SENTENCE = re.compile(r"[^。!?;\n]{1,300}[。!?;]?")
_CLAUSE_END = re.compile(r"[,:]|但")
_NEGATION_REACH = 12


class Sentence(NamedTuple):
    start: int
    end: int
    words: list[Word]
    cues: frozenset[Cue]
    folded: str  # the whole text, which the positions refer to

    @property
    def is_reported(self) -> bool:
        return Cue.FINDING in self.cues or Cue.REPORTING in self.cues

    def having(self, *cues: Cue) -> list[Word]:
        return [word for word in self.words if word.cue in cues]

    def negates(self, word: Word) -> bool:
        return any(
            0 <= word.start - negation.end <= (_NEGATION_REACH if negation.sure else 0) and self.in_one_clause(negation, word)
            for negation in self.having(Cue.NEGATION)
        )

    def supposes(self, word: Word) -> bool:
        """Whether the word is part of a rule, a threat, a plan or a question."""
        marks = (mark for mark in self.having(Cue.UNREAL, Cue.AIM) if mark.end <= word.start)
        return self.folded[self.end - 1] == "?" or any(self._governs(mark, word) for mark in marks)

    def _governs(self, mark: Word, word: Word) -> bool:
        if mark.cue is Cue.AIM:
            return not any(mark.end <= finding.start for finding in self.having(Cue.FINDING))
        return mark.sure or self.in_one_clause(mark, word)

    def in_one_clause(self, first: Word, second: Word) -> bool:
        return not _CLAUSE_END.search(self.folded, min(first.end, second.end), max(first.start, second.start))


def sentences_in(folded: str) -> Iterator[Sentence]:
    words = words_in(folded)
    starts = [word.start for word in words]
    for match in _SENTENCE.finditer(folded):
        start, end = match.span()
        if own := words[bisect_left(starts, start) : bisect_left(starts, end)]:
            yield Sentence(start, end, own, frozenset(word.cue for word in own), folded)
