"""Tantivy's queries. Its own parser is not used, since it raises on what people type."""

from collections.abc import Collection, Iterable, Sequence

from tantivy import FieldType, Occur, Query

from shisui.engine.index.clauses import Clauses
from shisui.engine.index.embedded.schema import SCHEMA

_MAX_NESTED = 40  # each level copies those within it


class EmbeddedClauses(Clauses):
    def everything(self) -> Query:
        return Query.all_query()

    def token(self, field: str, text: str) -> Query:
        return Query.term_query(SCHEMA, field, text, "freq")

    def in_a_row(self, field: str, texts: Sequence[str]) -> Query:
        return Query.phrase_query(SCHEMA, field, list(texts))

    def one_of(self, field: str, values: Collection[str] | Collection[int]) -> Query:
        return Query.term_set_query(SCHEMA, field, list(values))

    def since(self, time: int) -> Query:
        return Query.range_query(SCHEMA, "time", FieldType.Integer, time)

    def any_of(self, clauses: Iterable[Query], least: int | None = None) -> Query:
        return Query.boolean_query([(Occur.Should, clause) for clause in clauses], least)

    def all_of(self, clauses: Iterable[Query]) -> Query:
        required = [(Occur.Must, clause) for clause in clauses]
        return required[0][1] if len(required) == 1 else Query.boolean_query(required)

    def none_of(self, clauses: Iterable[Query]) -> Query:
        return Query.boolean_query([(Occur.Must, Query.all_query()), *((Occur.MustNot, each) for each in clauses)])

    def best_of(self, clauses: Sequence[Query]) -> Query:
        return Query.disjunction_max_query(clauses)

    def boosted(self, clause: Query, factor: float) -> Query:
        return Query.boost_query(clause, factor)

    def constant(self, clause: Query, score: float) -> Query:
        return Query.const_score_query(clause, score)

    def scored(self, results: Query, scores: Sequence[Query]) -> Query:
        """Nested, Tantivy skips to each result in each score. Side by side, it reads every posting near one."""
        clause = self.constant(results, 0.0)
        for score in [self.any_of(scores)] if len(scores) > _MAX_NESTED else scores:
            clause = Query.boolean_query([(Occur.Must, clause), (Occur.Should, score)])
        return clause
