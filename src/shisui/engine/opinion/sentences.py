"""A text as sentences, each with the words of the vocabulary in it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from shisui.engine.opinion.vocabulary import Cue, Word, words_in

# Pairing words takes quadratic time, so a run without a full stop, such as a flattened table, is cut up.
_SENTENCE = re.compile(r"[^。!?;\n]{1,300}[。!?;]?")
_SENTENCE_WORDS = 50
_TEXT_WORDS = 4000
_CLAUSE_END = re.compile(r"[,:]|但")
_NEGATION_REACH = 12


class Sentence(NamedTuple):
    start: int
    end: int
    words: list[Word]
    cues: frozenset[Cue]
    names_an_input: bool
    folded: str  # the whole text, which the positions refer to

    @property
    def is_reported(self) -> bool:
        return not self.cues.isdisjoint((Cue.FINDING, Cue.REPORTING, Cue.CHECK))

    def having(self, *cues: Cue) -> list[Word]:
        return [word for word in self.words if word.cue in cues]

    def negates(self, word: Word) -> bool:
        return any(
            0 <= word.start - negation.end <= (_NEGATION_REACH if negation.sure else 0)
            and self.in_one_clause(negation, word)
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
    words = words_in(folded)[:_TEXT_WORDS]
    starts = [word.start for word in words]
    for match in _SENTENCE.finditer(folded):
        start, end = match.span()
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        for index in range(first, last, _SENTENCE_WORDS):
            own = words[index : min(index + _SENTENCE_WORDS, last)]
            names_an_input = any(word.sure and word.cue is Cue.INPUT for word in own)
            yield Sentence(start, end, own, frozenset(word.cue for word in own), names_an_input, folded)
