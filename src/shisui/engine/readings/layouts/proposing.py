"""Works out a file's layout, and says what a person must confirm."""

import re
from pathlib import Path
from typing import Any

import polars as pl

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.fitting import check_columns, date_doubt, decimal_doubt, named_units
from shisui.engine.readings.layouts.headers import Header, find_header
from shisui.engine.readings.layouts.layout import Column, Layout, Proposal, layout_of
from shisui.engine.readings.layouts.names import SEPARATOR, find_name_columns, key_of, repeat_times, row_names
from shisui.engine.readings.layouts.numbers import are_blank, attached_unit
from shisui.engine.readings.layouts.opening import Tables, named_table, open_tables
from shisui.engine.readings.layouts.surveying import Survey
from shisui.engine.readings.layouts.tables import Table
from shisui.engine.readings.layouts.time_columns import find_date_order, find_time_parts

__all__ = ["Column", "Proposal", "propose", "propose_for"]

MAX_SERIES = 2_000

_MOST_TABLES = 50
_SHOWN = 5


def propose(path: Path, **stated: Any) -> Proposal:
    """`stated` are the fields of the layout that a person has fixed."""
    stated = {field: value for field, value in stated.items() if value is not None}
    tables = open_tables(path, wanted := stated.pop("table", ""))
    proposal = propose_for(named_table(tables, wanted), stated) if wanted else _fullest(tables, stated)
    proposal.tables = [name for name in tables if name]
    return proposal


def propose_for(table: Table, stated: dict[str, Any]) -> Proposal:
    layout = layout_of(stated | {"table": table.name})
    survey = Survey(table, _header(table, layout, stated))
    layout.header_row, layout.header_rows, layout.units_row = survey.header
    layout.headings = survey.names
    check_columns(survey, layout)
    questions = _settle_times(survey, layout, stated) | _settle_names(survey, layout, stated)
    values = survey.value_columns(layout)
    questions |= _settle_numbers(survey, layout, stated, values)
    hexadecimal = [name for name in survey.hexadecimal if name not in (*values, *layout.name_columns)]
    if not (columns := _columns(survey, layout, values + hexadecimal)):
        raise InputError("No column of numbers was found beside the times.")
    if layout.header_row and any(survey.names.index(name) >= survey.headings.named for name in values):
        questions["header_row"] = InputError(
            "The rows have more cells than the header. Check the values of each column."
        )
    first_rows = table.head[: survey.headings.start + _SHOWN]
    return Proposal(layout, [], survey.names, columns, first_rows, questions)


def _fullest(tables: Tables, stated: dict[str, Any]) -> Proposal:
    found: list[tuple[int, Proposal]] = []
    refusals: list[tuple[int, InputError]] = []
    for name in list(tables)[:_MOST_TABLES]:
        table = tables[name]()
        try:
            found.append((table.row_count, propose_for(table, stated)))
        except InputError as error:
            refusals.append((table.row_count, error))
    if not found:
        raise max(refusals, key=lambda pair: pair[0])[1] if refusals else InputError("The file is empty.")
    proposal = max(found, key=lambda pair: pair[0])[1]
    if others := [each.layout.table for _, each in found if each is not proposal and each.layout.table != "/"]:
        proposal.questions["table"] = InputError(
            "Only “{name}” is read. There are readings in {others} too.",
            name=proposal.layout.table,
            others=", ".join(others),
        )
    return proposal


def _header(table: Table, layout: Layout, stated: dict[str, Any]) -> Header:
    if table.headed:
        return Header(1)
    found = find_header(table.head)
    if stated.get("header_row") is not None and layout.header_row != found.header_row:
        found = Header(layout.header_row)
    return found._replace(**{field: getattr(layout, field) for field in Header._fields if field in stated})


def _settle_times(survey: Survey, layout: Layout, stated: dict[str, Any]) -> dict[str, InputError]:
    if not any(map(len, survey.filled.values())):
        raise InputError("The table has no rows of readings.")
    if not layout.time_columns or set(layout.time_columns) != set(layout.time_parts):
        layout.time_parts = find_time_parts(survey.cells, layout.time_columns)
    if not layout.time_parts:
        raise InputError("No column of dates and times was found. Each row needs one, with its year.")
    layout.time_columns = list(layout.time_parts)
    layout.written_zone = survey.zone(layout.time_columns)
    if "zone" not in stated:
        layout.zone = layout.written_zone or layout.zone
    if layout.date_order:
        return {}
    layout.date_order, _, doubtful = find_date_order(survey.cells, layout.time_parts)
    return {"date_order": date_doubt(doubtful)} if doubtful else {}


def _settle_names(survey: Survey, layout: Layout, stated: dict[str, Any]) -> dict[str, InputError]:
    if "name_columns" not in stated:
        layout.name_columns = find_name_columns(survey, layout)
    values = [name for name in survey.value_columns(layout) if words.VALUE.search(name)]
    if "value_column" not in stated and layout.name_columns and len(values) == 1:
        layout.value_column = values[0]
    if "unit_column" not in stated and len(values or survey.value_columns(layout)) == 1:
        layout.unit_column = next((name for name in survey.names if words.UNIT_NAME.search(name)), "")
    if "name_columns" in stated or not repeat_times(survey, layout):
        return {}
    return {"name_columns": InputError("Many rows have the same time. Choose the columns that tell them apart.")}


def _settle_numbers(survey: Survey, layout: Layout, stated: dict[str, Any], values: list[str]) -> dict[str, InputError]:
    marks = survey.marks(values)
    if "decimal" not in stated:
        layout.decimal = marks.decimal or "."
    layout.thousands = bool(marks.doubtful) or marks.decimal not in (None, layout.decimal)
    layout.units = survey.units(values) | named_units(survey, layout, values)
    return {"decimal": decimal_doubt(marks.doubtful)} if marks.doubtful and "decimal" not in stated else {}


def _columns(survey: Survey, layout: Layout, values: list[str]) -> list[Column]:
    if not layout.name_columns:
        return [Column(name, name, layout.units.get(name, ""), _samples(survey.cells[name])) for name in values]
    names = row_names(survey.cells, layout)
    if names.n_unique() * len(values) > MAX_SERIES:
        raise InputError("The names make more than {limit} series. Choose other name columns.", limit=f"{MAX_SERIES:,}")
    # A device's name is left out of the headings while it is the only one.
    telling = [
        survey.cells[name].n_unique() > 1 or bool(words.QUANTITY_NAME.search(name)) for name in layout.name_columns
    ]
    columns = []
    for name in names.unique(maintain_order=True):
        shown = " ".join(part for part, tells in zip(name.split(SEPARATOR), telling, strict=False) if tells)
        shown = re.sub(r"https?://\S*[/#]", "", shown)
        for column in values:
            if samples := _samples(survey.cells[column].filter(names == name)):
                key = key_of(name, column, layout)
                heading = shown if shown and column == layout.value_column else f"{shown} {column}".strip()
                unit = layout.units.get(key) or attached_unit(pl.Series(samples)) or layout.units.get(column, "")
                columns.append(Column(key, heading, unit, samples))
    return columns


def _samples(texts: pl.Series) -> list[str]:
    texts = texts.drop_nulls().head(200)
    return texts.filter(~are_blank(texts)).head(_SHOWN).to_list()
