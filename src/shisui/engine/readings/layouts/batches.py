"""A chunk of cells to readings, and to a fault for each row or value that cannot be read."""

from collections.abc import Collection, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Batch, Fault, Series
from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.fitting import Fit
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.names import key_of, row_names
from shisui.engine.readings.layouts.numbers import are_blank, read_numbers, tidied
from shisui.engine.readings.layouts.tables import Chunk
from shisui.engine.readings.layouts.time_columns import Cells
from shisui.engine.readings.layouts.times import times_of_parts

Rows = NDArray[np.int64]

_QUOTED = 40


def batch_of(chunk: Chunk, fit: Fit, as_text: Collection[str], own_clock: bool = False) -> Batch:
    layout, lines = fit.layout, chunk.lines
    batch = Batch(faults=list(chunk.faults))
    cells = dict(zip(fit.names, chunk.columns, strict=True))
    if not len(lines) or not layout.time_parts:
        return batch
    parts = {part: tidied(cells[name]) for name, part in layout.time_parts.items()}
    times = times_of_parts(parts, None if own_clock else layout.zone, layout.date_order)
    if times.null_count():
        untimed = times.is_null()
        rows = zip(*(tidied(texts.filter(untimed)).fill_null("") for texts in chunk.columns), strict=True)
        batch.faults += _untimed(zip(lines[untimed.to_numpy()].tolist(), rows, strict=True), fit)
        cells = {name: texts.filter(~untimed) for name, texts in cells.items()}
        times, lines = times.drop_nulls(), lines[~untimed.to_numpy()]
    groups = _groups(cells, layout)
    batch.units = _units(cells, groups, fit)
    for column, texts in cells.items():
        keys = {key_of(name, column, layout): rows for name, rows in groups.items()}
        if column in fit.values or column in fit.blank or any(key in as_text for key in keys):
            _add_column(batch, column, texts, keys, times.to_numpy(), lines, fit, as_text)
    batch.faults.sort()
    return batch


def _groups(cells: Cells, layout: Layout) -> dict[str, Rows]:
    if not layout.name_columns:
        return {"": np.arange(len(next(iter(cells.values()))))}
    named = row_names(cells, layout).to_frame("name").with_row_index().group_by("name", maintain_order=True).all()
    return {name: rows.to_numpy() for name, rows in zip(named["name"], named["index"], strict=True)}


def _units(cells: Cells, groups: dict[str, Rows], fit: Fit) -> dict[str, str]:
    """Also of the names that first appear far down a long table."""
    layout, units = fit.layout, {}
    for name, rows in groups.items():
        for column in fit.values if len(rows) else ():
            written = layout.unit_column and column == layout.value_column and cells[layout.unit_column][int(rows[0])]
            units[key_of(name, column, layout)] = (written or layout.units.get(column, "")).strip()
    return units | layout.units


def _add_column(
    batch: Batch,
    column: str,
    texts: pl.Series,
    keys: dict[str, Rows],
    times: NDArray[np.int64],
    lines: NDArray[np.int64],
    fit: Fit,
    as_text: Collection[str],
) -> None:
    layout = fit.layout
    mixed = column == layout.value_column or words.VALUE.search(column)
    raw = read_numbers(texts, layout.decimal, one_unit=not mixed).to_numpy()
    marks = pl.Series(layout.missing, dtype=pl.String).cast(pl.Float64, strict=False).drop_nulls().to_numpy()
    good, bad = ~np.isnan(raw), np.zeros(len(raw), bool)
    if len(unread := np.flatnonzero(~good)) > texts.null_count():
        others = texts.gather(unread)
        bad[unread] = ~(are_blank(others) | tidied(others).is_in(layout.missing)).to_numpy()
    good &= ~np.isin(raw, marks)
    for key, rows in keys.items():
        kept = good[rows] | bad[rows] if key in as_text else good[rows]
        chosen = rows[kept]
        if kept.any() and (key in as_text or column in fit.values or column in fit.blank):
            written = tidied(texts[chosen]).to_list() if key in as_text else None
            batch.series.append(Series(key, times[chosen], raw[chosen], written, lines[chosen]))
        if key in as_text:
            bad[rows] = False
    if column in fit.values:
        batch.faults += [
            Fault(line, str(InputError("“{text}” in {column} is not a number.", text=text[:_QUOTED], column=column)))
            for line, text in zip(lines[bad].tolist(), texts.gather(np.flatnonzero(bad)), strict=True)
        ]


def _untimed(rows: Iterator[tuple[int, tuple[str, ...]]], fit: Fit) -> Iterator[Fault]:
    """Empty rows, repeated headers, comments and totals are no faults."""
    notes = {_trimmed(row[: len(fit.names)]) for row in fit.notes}
    places = [fit.names.index(name) for name in fit.layout.time_columns]
    headings = {cell for row in fit.notes for cell in row if cell in fit.names}
    for line, row in rows:
        if not any(row) or _trimmed(row) in notes:
            continue
        if headings & set(fit.layout.time_columns) & set(row) and sum(map(bool, row)) > 1:
            raise InputError("The columns change at line {number}. Split the file there.", number=line)
        if not words.SUMMARY.match(next(filter(None, row))):
            text = " ".join(filter(None, (row[place] for place in places)))[:_QUOTED]
            error = InputError("“{text}” is not a time.", text=text) if text else InputError("The row has no time.")
            yield Fault(line, str(error))


def _trimmed(row: Collection[str]) -> str:
    return "\t".join(row).rstrip()
