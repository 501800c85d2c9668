"""Ranking with the two spaces."""

from collections.abc import Sequence

import numpy as np

from shisui.engine.index.semantic.segments import Rows, Segment
from shisui.engine.index.semantic.space import NO_TERM, Meaning, Space
from shisui.engine.index.semantic.terms import query_terms
from shisui.engine.index.semantic.vectors import Floats, Ids, Kind, unit

# Against the best keyword score, which counts one.
LATENT_WEIGHT = 1.5
COVERAGE_WEIGHT = 1.5
RERANKED = 50
CANDIDATES = 200
SEEDS = 5  # the best candidates, whose neighbours are added
NEIGHBOURS = 30  # of each seed
MIN_CANDIDATE_COSINE = 0.15  # three times what chance gives random signatures
MIN_NEIGHBOUR_COSINE = 0.6
MIN_RELATED_COSINE = 0.4
_FEW_SEGMENTS = 6


class SemanticIndex:
    def __init__(self, space: Space, oldest_first: Sequence[Segment]) -> None:
        self.space, self._segments = space, oldest_first

    def rerank(self, typed: str, ids: Sequence[int], scores: Sequence[float]) -> list[int]:
        """A document with no vector keeps its place, and the rest change places around it."""
        terms = query_terms(typed)
        query = self.space.meaning(terms)
        if len(ids) < 2 or not len(query.terms) or max(scores) <= 0:
            return list(ids)
        rows = self._rows(np.array(ids[:RERANKED]))
        # Words that the space never learnt are usually the point of a query, and only keywords can see them.
        trust = sum(self.space.rarity(term) > 0 for term in terms) / len(terms)
        fused = np.array(scores[:RERANKED]) / max(scores) + trust * self._likeness(query, rows)
        movable = np.flatnonzero(rows.terms[:, 0] != NO_TERM)
        order = np.array(ids)
        order[movable] = order[movable[np.argsort(-fused[movable], kind="stable")]]
        return list(order.tolist())

    def nearest(self, typed: str, limit: int) -> list[int]:
        query = self.space.meaning(query_terms(typed))
        if not len(query.terms):
            return []
        candidates = self._near(Kind.RANDOM, query.random[None], CANDIDATES, MIN_CANDIDATE_COSINE)
        if not len(candidates.ids):
            return []
        scores = self._score(query, candidates)
        seeds = unit(candidates.latent[np.argsort(-scores)[:SEEDS]])
        neighbours = self._near(Kind.LATENT, seeds, NEIGHBOURS, MIN_NEIGHBOUR_COSINE)
        ids, first = np.unique(np.concatenate([candidates.ids, neighbours.ids]), return_index=True)
        scores = np.concatenate([scores, self._score(query, neighbours)])[first]
        return list(ids[np.argsort(-scores, kind="stable")[:limit]].tolist())

    def closest(self, typed: str, limit: int) -> list[int]:
        """The head of `nearest`, roughly, for a fraction of its walks: no neighbours are added."""
        query = self.space.meaning(query_terms(typed))
        if not len(query.terms):
            return []
        candidates = self._near(Kind.RANDOM, query.random[None], limit, MIN_CANDIDATE_COSINE)
        return list(candidates.ids[np.argsort(-self._score(query, candidates), kind="stable")].tolist())

    def related(self, number: int, limit: int) -> list[int]:
        target = unit(self._rows(np.array([number])).latent)
        if not target.any():
            return []
        ids = self._near(Kind.LATENT, target, limit + 1, MIN_RELATED_COSINE).ids
        return list(ids[ids != number][:limit].tolist())

    def _score(self, query: Meaning, rows: Rows) -> Floats:
        """With no keyword score, random indexing stands in for it."""
        return unit(rows.random) @ query.random + self._likeness(query, rows)

    def _likeness(self, query: Meaning, rows: Rows) -> Floats:
        latent = unit(rows.latent) @ query.latent
        return LATENT_WEIGHT * latent + COVERAGE_WEIGHT * self.space.coverage(query, rows.terms)

    def _near(self, kind: Kind, targets: Floats, count: int, least_cosine: float) -> Rows:
        """Nearest first. A segment may offer a vector that has been overridden, so the latest is measured again."""
        # One segment among many rarely holds more than `count` of the nearest.
        asked = count if len(self._segments) > _FEW_SEGMENTS else 2 * count
        found = [segment.near(kind, targets, asked) for segment in self._segments]
        ids, cosines = (np.concatenate(column) for column in zip(*found, strict=True))
        wanted = count * len(targets)
        rows = self._rows(np.unique(ids[np.argsort(-cosines)[: 2 * wanted]]))
        cosines = (unit(getattr(rows, kind)) @ targets.T).max(axis=1)
        order = np.argsort(-cosines, kind="stable")[:wanted]
        return Rows(*(column[order[cosines[order] >= least_cosine]] for column in rows))

    def _rows(self, ids: Ids) -> Rows:
        """Zeros for an id that no segment holds."""
        rows = Rows(ids, *(np.zeros((len(ids), each.shape[1]), each.dtype) for each in self._segments[0].rows[1:]))
        for segment in self._segments:
            is_held, places = segment.find(ids)
            if is_held.any():
                for name in Rows._fields:
                    getattr(rows, name)[is_held] = getattr(segment.rows, name)[places[is_held]]
        return rows
