"""OpenSearch's query language. What people type is only ever the value of a term."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import Any

from shisui.engine.index.clauses import Clauses

MAX_LEAVES = 1000  # a cluster refuses more than 1,024 in one query, however they nest
Json = dict[str, Any]


class OpenSearchClauses(Clauses):
    def everything(self) -> Json:
        return {"match_all": {}}

    def token(self, field: str, text: str) -> Json:
        return {"term": {field: text}}

    def in_a_row(self, field: str, texts: Sequence[str]) -> Json:
        return {"match_phrase": {field: " ".join(texts)}}

    def one_of(self, field: str, values: Collection[str] | Collection[int]) -> Json:
        return {"terms": {field: list(values)}}

    def since(self, time: int) -> Json:
        return {"range": {"time": {"gte": time}}}

    def any_of(self, clauses: Iterable[Json], least: int | None = None) -> Json:
        return _joined("should", list(clauses), **({"minimum_should_match": least} if least else {}))

    def all_of(self, clauses: Iterable[Json]) -> Json:
        return _joined("must", list(clauses))

    def none_of(self, clauses: Iterable[Json]) -> Json:
        return {"bool": {"must_not": list(clauses)}}

    def best_of(self, clauses: Sequence[Json]) -> Json:
        return {"dis_max": {"queries": list(clauses)}}

    def boosted(self, clause: Json, factor: float) -> Json:
        return {"bool": {"must": [clause], "boost": factor}}

    def constant(self, clause: Json, score: float) -> Json:
        return {"constant_score": {"filter": clause, "boost": score}}

    def scored(self, results: Json, scores: Sequence[Json]) -> Json:
        return {"bool": {"filter": [results], "should": list(scores), "minimum_should_match": 0}}

    def fitting(self, clauses: Sequence[Json], beside: Sequence[Json] = (), share: float = 1) -> int:
        room = (MAX_LEAVES - sum(map(_leaves, beside))) * share
        return max(sum(spent <= room for spent in accumulate(map(_leaves, clauses))), 1)


def _joined(how: str, clauses: list[Json], **options: int) -> Json:
    if not clauses:
        return {"match_none": {}}  # an empty `bool` would match everything
    return clauses[0] if len(clauses) == 1 else {"bool": {how: clauses, **options}}


def _leaves(clause: Json) -> int:
    [(kind, body)] = clause.items()
    if kind not in ("bool", "dis_max"):
        return 1
    return sum(_leaves(each) for value in body.values() if isinstance(value, list) for each in value)
