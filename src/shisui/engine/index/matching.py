"""Which entries are results. This says nothing of order, so that counting is cheap."""

import math
from collections.abc import Iterator

import tantivy
from tantivy import FieldType, Occur

from shisui.engine.index.clauses import all_of, any_of, exactly, numbered, phrase, token
from shisui.engine.index.fields import PARTS, SCHEMA
from shisui.engine.index.query import Query
from shisui.engine.index.records import Filters
from shisui.engine.index.snapshot import Snapshot, Token, tokens_of

NEAR_SHARE = 0.5  # of the query's characters, which a near match holds


def conditions(query: Query, filters: Filters) -> list[tantivy.Query]:
    """What every result must meet, whichever of the words it holds."""
    clauses = [*map(phrase, query.phrases), *labelled(filters)]
    if query.every_word:
        clauses += [any_of(map(exactly, term.spellings)) for term in query.words]
    if query.since is not None:
        clauses.append(tantivy.Query.range_query(SCHEMA, "time", FieldType.Integer, query.since))
    if query.excluded:
        unwanted = [(Occur.MustNot, exactly(word)) for word in query.excluded]
        clauses.append(tantivy.Query.boolean_query([(Occur.Must, tantivy.Query.all_query()), *unwanted]))
    return clauses


def labelled(filters: Filters) -> list[tantivy.Query]:
    return [tantivy.Query.term_set_query(SCHEMA, "labels", list(group)) for group in filters]


def holding_a_word(query: Query, snapshot: Snapshot) -> tantivy.Query:
    if query.among is not None:
        return numbered(query.among)
    if query.is_blank or query.phrases:
        return tantivy.Query.all_query()
    return any_of(clause for word in query.spellings for clause in _holding(tokens_of(word), snapshot))


def holding_nearly(query: Query, snapshot: Snapshot) -> tantivy.Query:
    """Chinese words are made of meaningful characters, so 鸡舍 is near to 鸡棚 with no word in common."""
    held = [any_of(_holding([Token("characters", character)], snapshot)) for character in query.characters]
    least = max(math.ceil(len(held) * NEAR_SHARE), 1)
    near = tantivy.Query.boolean_query([(Occur.Should, clause) for clause in held], least)
    return any_of([holding_a_word(query, snapshot), near])


def most_matches(query: Query, snapshot: Snapshot) -> int:
    """A bound that costs no search."""
    if query.among is not None:
        return len(query.among)
    if query.is_blank:
        return snapshot.size
    if query.phrases:
        return min(snapshot.frequency(Token("characters", each)) for each in "".join(query.phrases) if each != " ")
    return min(sum(map(snapshot.word_frequency, query.spellings)), snapshot.size)


def _holding(tokens: list[Token], snapshot: Snapshot) -> Iterator[tantivy.Query]:
    """All of a word's pairs nearly always mean the word, and need no positions read."""
    for part, *frequencies in zip(PARTS, *map(snapshot.frequencies, tokens), strict=True):
        if all(frequencies):
            yield all_of(token(f"{part}_{each.form}", each.text) for each in tokens)
