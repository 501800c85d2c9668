"""A table of text, whatever it came from, to be read a chunk at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shisui.engine.readings.batch import Fault

HEAD_ROWS = 1_000  # the header is looked for among these

Position = dict[str, int]

_CHUNK_CELLS = 1_000_000


class Chunk(NamedTuple):
    columns: list[pl.Series]
    lines: NDArray[np.int64]
    faults: list[Fault]
    end: Position


class Table(Protocol):
    name: str
    head: list[list[str]]
    delimiter: str
    row_count: int  # where it is known, to choose among a file's tables
    headed: bool  # its first row is known to be its header

    def sample(self, start: int, width: int) -> list[pl.Series]:
        """Columns from row `start`, counted from 0, with rows from both ends."""

    def chunks(self, start: int, width: int, after: Position | None, growing: bool) -> Iterator[Chunk]: ...


@dataclass
class Grid:
    """A table that is held whole."""

    name: str
    rows: list[list[str]]
    headed: bool = False
    first_line: int = 1
    delimiter: str = ""

    def __post_init__(self) -> None:
        self.head, self.row_count = self.rows[:HEAD_ROWS], len(self.rows)

    def sample(self, start: int, width: int) -> list[pl.Series]:
        rows, enough = self.rows[start:], _CHUNK_CELLS // 4 // max(width, 1) + 1
        return columns_of(rows[:enough] + rows[enough:][-HEAD_ROWS:], width)

    def chunks(self, start: int, width: int, after: Position | None, growing: bool) -> Iterator[Chunk]:
        step = _CHUNK_CELLS // width + 1
        for top in range(start, len(self.rows), step):
            rows = self.rows[top : top + step]
            yield Chunk(columns_of(rows, width), np.arange(len(rows)) + top + self.first_line, [], {})


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[pl.Series]:
    return [
        pl.Series([row[index] or None if index < len(row) else None for row in rows], dtype=pl.String)
        for index in range(width)
    ]
