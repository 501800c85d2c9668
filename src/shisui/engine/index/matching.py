"""Which entries are results. This says nothing of order, so that counting is cheap."""

import math
from collections.abc import Iterator

from shisui.engine.index.clauses import Clause, Clauses
from shisui.engine.index.fields import PARTS
from shisui.engine.index.query import Query
from shisui.engine.index.records import Filters
from shisui.engine.index.snapshot import Snapshot, Token, tokens_of

NEAR_SHARE = 0.5  # of the query's characters, which a near match holds
_ROOM = 0.45  # of a search, for the words and then for the characters. Some must be left for the scores


def conditions(query: Query, filters: Filters, clauses: Clauses) -> list[Clause]:
    """What every result must meet, whichever of the words it holds."""
    required = [*map(clauses.phrase, query.phrases), *clauses.labelled(filters)]
    if query.every_word:
        required += [clauses.any_of(map(clauses.exactly, term.spellings)) for term in dict.fromkeys(query.words)]
    if query.since is not None:
        required.append(clauses.since(query.since))
    if query.excluded:
        required.append(clauses.none_of(map(clauses.exactly, query.excluded)))
    return required


def holding_a_word(query: Query, snapshot: Snapshot, beside: list[Clause]) -> Clause:
    clauses = snapshot.clauses
    if query.among is not None:
        return clauses.numbered(query.among)
    if query.is_blank or query.phrases:
        return clauses.everything()
    held = [clause for word in query.spellings for clause in _holding(tokens_of(word), snapshot)]
    return clauses.any_of(held[: clauses.fitting(held, beside, _ROOM)])


def holding_nearly(query: Query, snapshot: Snapshot, beside: list[Clause]) -> Clause:
    """Chinese words are made of meaningful characters, so 鸡舍 is near to 鸡棚 with no word in common."""
    clauses, whole = snapshot.clauses, holding_a_word(query, snapshot, beside)
    held = [clauses.any_of(_holding([Token("characters", character)], snapshot)) for character in query.characters]
    held = held[: clauses.fitting(held, [whole, *beside], _ROOM)]
    return clauses.any_of([whole, clauses.any_of(held, max(math.ceil(len(held) * NEAR_SHARE), 1))])


def most_matches(query: Query, snapshot: Snapshot) -> int:
    """A bound that costs no search."""
    if query.among is not None:
        return len(query.among)
    if query.is_blank:
        return snapshot.size
    if query.phrases:
        return min(snapshot.frequency(Token("characters", each)) for each in "".join(query.phrases) if each != " ")
    return min(sum(map(snapshot.word_frequency, query.spellings)), snapshot.size)


def _holding(tokens: list[Token], snapshot: Snapshot) -> Iterator[Clause]:
    """All of a word's pairs nearly always mean the word, and need no positions read."""
    for part, *frequencies in zip(PARTS, *map(snapshot.frequencies, tokens), strict=True):
        if all(frequencies):
            yield snapshot.clauses.all_of(snapshot.clauses.token(f"{part}_{each.form}", each.text) for each in tokens)
