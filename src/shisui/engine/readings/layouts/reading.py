"""Reads a file by a layout, in bounded memory."""

from collections.abc import Collection, Iterator
from pathlib import Path

from shisui.engine.readings.batch import Batch
from shisui.engine.readings.layouts.batches import batch_of
from shisui.engine.readings.layouts.fitting import fit
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.opening import named_table, open_tables
from shisui.engine.readings.layouts.tables import Position, Table

__all__ = ["Position", "read_batches", "table_for"]


def read_batches(
    path: Path,
    layout: Layout,
    *,
    as_text: Collection[str] = (),
    after: Position | None = None,
    growing: bool = False,
    own_clock: bool = False,
) -> Iterator[tuple[Batch, Position]]:
    """Each batch comes with the position from which to read on; a file that was replaced is read from its start.

    `growing` leaves an unfinished last line for next time. `own_clock` gives times as they are written, not in UTC.
    """
    table = table_for(path, layout)
    fitted = fit(table, layout)
    for chunk in table.chunks(fitted.start, len(fitted.names), after, growing):
        yield batch_of(chunk, fitted, as_text, own_clock), chunk.end


def table_for(path: Path, layout: Layout) -> Table:
    tables = open_tables(path, layout.table)
    lone = len(tables) == 1 or not layout.table  # exports often name their one sheet after the day
    return named_table(tables, next(iter(tables), "") if lone else layout.table)
