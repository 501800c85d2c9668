"""Documents' vectors, a byte a dimension. A segment never changes: a newer one overrides what it says of an id."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.engine.index.semantic.parts import mapped, new_part, seal
from shisui.engine.index.semantic.vectors import Bytes, Floats, Ids, Kind, quantised, unit

if TYPE_CHECKING:
    from usearch.index import Index

MAX_SCANNED = 2000  # a segment this small is read through about as fast as a graph is walked
_BREADTHS = {Kind.RANDOM: 128, Kind.LATENT: 32}  # of a walk through a graph; few dimensions need fewer steps


class Rows(NamedTuple):
    """A vector of zeros stands for a document that has left, or that holds no known term."""

    ids: Ids
    random: Bytes
    latent: Bytes
    terms: NDArray[np.uint16]


def joined(oldest_first: Sequence[Rows]) -> Rows:
    """The latest row of each id, in order of id."""
    ids, random, latent, terms = (np.concatenate(column) for column in zip(*reversed(oldest_first), strict=True))
    ids, latest = np.unique(ids, return_index=True)
    return Rows(ids, random[latest], latent[latest], terms[latest])


def write_segment(parent: Path, oldest_first: Sequence[Rows]) -> Path:
    rows = joined(oldest_first)
    folder = new_part(parent, **rows._asdict())
    if len(rows.ids) > MAX_SCANNED:
        for kind in Kind:
            vectors = getattr(rows, kind)
            present = np.flatnonzero(vectors.any(axis=1))
            graph = _graph(kind, vectors)
            if len(present):
                graph.add(present, vectors[present], threads=1)
            graph.save(folder / f"{kind}.usearch")
    seal(folder)
    return folder


def rows_in(folder: Path) -> Rows:
    return Rows(*(mapped(folder, name) for name in Rows._fields))


class Segment:
    def __init__(self, folder: Path) -> None:
        self.rows = rows_in(folder)
        self._graphs = {}
        for kind in Kind:
            if (folder / f"{kind}.usearch").exists():
                self._graphs[kind] = _graph(kind, getattr(self.rows, kind))
                self._graphs[kind].view(folder / f"{kind}.usearch")

    def find(self, ids: Ids) -> tuple[NDArray[np.bool_], Ids]:
        """Which of the ids it holds, and in which rows."""
        places = np.minimum(self.rows.ids.searchsorted(ids), len(self.rows.ids) - 1)
        return self.rows.ids[places] == ids, places

    def near(self, kind: Kind, targets: Floats, count: int) -> tuple[Ids, Floats]:
        """The `count` documents nearest each target, with their cosines."""
        if not self._graphs:
            likeness = targets @ unit(getattr(self.rows, kind)).T
            places = np.argsort(-likeness)[:, :count]
            return self.rows.ids[places.ravel()], np.take_along_axis(likeness, places, axis=1).ravel()
        found = [self._graphs[kind].search(target, count, threads=1) for target in quantised(targets)]
        places = np.concatenate([each.keys for each in found]).astype(np.int64)
        return self.rows.ids[places], 1 - np.concatenate([each.distances for each in found])


def _graph(kind: Kind, vectors: Bytes) -> "Index":
    from usearch.index import Index

    return Index(
        ndim=vectors.shape[1],
        metric="cos",
        dtype="i8",
        expansion_add=64,
        expansion_search=_BREADTHS[kind],
        enable_key_lookups=False,
    )
