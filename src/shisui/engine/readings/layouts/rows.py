"""A database's rows, read like any other table."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from shisui.engine.readings.batch import Batch
from shisui.engine.readings.layouts.batches import batch_of
from shisui.engine.readings.layouts.fitting import fit
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.tables import Grid
from shisui.engine.tables.cells import cell_text

Rows = Iterable[Sequence[object]]


def batch_of_rows(headings: Sequence[str], rows: Rows, layout: Layout, *, as_text: Collection[str] = ()) -> Batch:
    """A fault's line is the number of its row, from 1."""
    grid, whole = _grid(headings, rows), Batch()
    fitted = fit(grid, layout)
    for chunk in grid.chunks(fitted.start, len(fitted.names), None, False):
        batch = batch_of(chunk, fitted, as_text)
        whole.series += batch.series
        whole.faults += batch.faults
        whole.units |= batch.units
    return whole


def _grid(headings: Sequence[str], rows: Rows) -> Grid:
    return Grid("", [list(headings), *(list(map(value_text, row)) for row in rows)], headed=True, first_line=0)


def value_text(value: object) -> str:
    match value:
        case datetime():
            return value.isoformat(" ")
        case bool():
            return str(int(value))
        case bytes():
            return value.hex()
    return cell_text(value)
