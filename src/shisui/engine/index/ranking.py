"""In what order results come: a sum of BM25 scores of characters and pairs, in the title, opening and text."""

from collections.abc import Iterator
from typing import NamedTuple

from shisui.engine.index.clauses import Clause
from shisui.engine.index.fields import PARTS
from shisui.engine.index.query import Query
from shisui.engine.index.snapshot import Snapshot, Token, tokens_of
from shisui.engine.index.terms import Term
from shisui.engine.index.weighing import title_weight, token_weights

OPENING = 2.0
SYNONYM = 1.5
DOUBTFUL = 1.0  # also of a mined alias
RELATIVE = 0.7
RARITY_POWER = 0.9  # under one, since a spoken word is often rare only because nobody writes it
_RARER_NAME_POWER = 0.3


class Score(NamedTuple):
    """One of the numbers that are added up."""

    frequency: int  # about how many entries get it
    clause: Clause


class Scorer:
    def __init__(self, query: Query, snapshot: Snapshot) -> None:
        self._query, self._snapshot, self._clauses = query, snapshot, snapshot.clauses
        self._part_weights = {"title": title_weight(query), "text": 1.0}

    def scores(self) -> list[Score]:
        """Rarest first."""
        scores = [score for each in token_weights(self._query).items() for score in self._of_token(*each)]
        scores += [
            score for term in dict.fromkeys(self._query.terms) if term.others for score in self._of_other_names(term)
        ]
        return sorted(scores, key=lambda score: score.frequency)

    def _of_token(self, key: Token, weight: float) -> Iterator[Score]:
        if not (frequency := self._snapshot.frequency(key)):
            return
        yield from self._of_all([key], weight)
        worth = weight * self._worth(frequency)
        if key.form == "characters":
            # Being there at all counts, however long the text: so covering the query beats repeating a part of it.
            yield Score(frequency, self._clauses.constant(self._clauses.token("text_characters", key.text), worth))
        elif key.form == "pairs" and (openings := self._snapshot.holding("opening_pairs", key.text)):
            boost = OPENING * worth / self._snapshot.own_rarity("opening_pairs", openings)
            yield Score(openings, self._clauses.boosted(self._clauses.token("opening_pairs", key.text), boost))

    def _of_other_names(self, term: Term) -> Iterator[Score]:
        """The best name counts, so that a list of synonyms does not outrank an article on the subject."""
        groups = ((term.synonyms, SYNONYM), (term.doubtful + term.mined, DOUBTFUL), (term.relatives, RELATIVE))
        typed, total, clauses = self._snapshot.word_frequency(term.text), 0, []
        for name, weight in ((name, weight) for names, weight in groups for name in names):
            if frequency := self._snapshot.word_frequency(name):
                # A name that is rarer than the one typed must not win by its rarity.
                share = (frequency / (frequency + typed)) ** _RARER_NAME_POWER
                clauses.append(
                    self._clauses.any_of(score.clause for score in self._of_all(tokens_of(name), weight * share))
                )
                total += frequency
        if clauses:
            yield Score(total, self._clauses.best_of(clauses))

    def _of_all(self, tokens: list[Token], weight: float) -> Iterator[Score]:
        """BM25 reckons rarity field by field, where a common word may be rare in titles. The boost undoes that."""
        worth = weight * self._worth(min(map(self._snapshot.frequency, tokens)))
        for part, *frequencies in zip(PARTS, *map(self._snapshot.frequencies, tokens), strict=True):
            if all(frequencies):
                field = f"{part}_{tokens[0].form}"
                own = sum(self._snapshot.own_rarity(field, frequency) for frequency in frequencies)
                boost = worth * self._part_weights[part] / own
                clause = self._clauses.all_of(self._clauses.token(field, each.text) for each in tokens)
                yield Score(min(frequencies), self._clauses.boosted(clause, boost))

    def _worth(self, frequency: int) -> float:
        return float(self._snapshot.rarity(frequency) ** RARITY_POWER)
