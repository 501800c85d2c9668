"""Holds a saved layout against a later file, which is then read right or refused."""

import re
from typing import NamedTuple
from unicodedata import normalize

import polars as pl

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.headers import Header, find_header
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.names import key_of, row_names
from shisui.engine.readings.layouts.surveying import Survey
from shisui.engine.readings.layouts.tables import Table
from shisui.engine.readings.layouts.time_columns import find_date_order, find_time_parts


class Fit(NamedTuple):
    layout: Layout  # as it applies to this file
    names: list[str]
    start: int
    values: list[str]
    blank: list[str]  # empty so far, so read only where they turn out to hold numbers
    notes: list[list[str]]  # the rows above the data, which joined files repeat


def fit(table: Table, saved: Layout) -> Fit:
    layout = saved.model_copy()
    survey = _survey(table, layout)
    check_columns(survey, layout)
    _check_unnamed(survey, layout)
    known = [name for name in layout.units if name in survey.names]
    values = list(dict.fromkeys(survey.value_columns(layout) + known))
    if any(map(len, survey.filled.values())):
        _fit_times(survey, layout)
        _fit_numbers(survey, layout, values)
    taken = {*values, *layout.time_columns, *layout.name_columns, layout.unit_column}
    blank = [name for name, texts in survey.filled.items() if not len(texts) and name not in taken]
    return Fit(layout, survey.names, survey.headings.start, values, blank, table.head[: survey.headings.start])


def check_columns(survey: Survey, layout: Layout) -> None:
    if absent := _absent(survey, layout):
        raise InputError(
            "The table has no column “{name}”. It has: {names}.", name=absent[0], names=", ".join(survey.names[:30])
        )


def named_units(survey: Survey, layout: Layout, values: list[str]) -> dict[str, str]:
    """By key, the units of a unit column."""
    column = layout.value_column or next((name for name in values if words.VALUE.search(name)), "".join(values[:1]))
    if not layout.unit_column or not column:
        return {}
    units = survey.cells[layout.unit_column]
    names = row_names(survey.cells, layout) if layout.name_columns else pl.repeat("", len(units), eager=True)
    found: dict[str, str] = {}
    for name, unit in pl.DataFrame({"name": names, "unit": units}).drop_nulls().unique(maintain_order=True).rows():
        _check_unit(key := key_of(name, column, layout), found.setdefault(key, unit), unit)
    return found


def date_doubt(text: str) -> InputError:
    return InputError("The date {text} can be read in more than one way. Choose the order of day and month.", text=text)


def decimal_doubt(text: str) -> InputError:
    return InputError("The number {text} can be read in two ways. Choose the decimal mark.", text=text)


def _absent(survey: Survey, layout: Layout) -> list[str]:
    needed = (*layout.time_columns, *layout.name_columns, layout.value_column, layout.unit_column)
    return [name for name in needed if name and name not in survey.names]


def _survey(table: Table, layout: Layout) -> Survey:
    """The notes above a header may grow or shrink."""
    survey = Survey(
        table, Header(1) if table.headed else Header(layout.header_row, layout.header_rows, layout.units_row)
    )
    if table.headed or not layout.header_row or survey.names == layout.headings:
        return survey
    found = Survey(table, find_header(table.head))
    return max(survey, found, key=lambda each: (not _absent(each, layout), len({*each.names} & {*layout.headings})))


def _check_unnamed(survey: Survey, layout: Layout) -> None:
    """Columns with no heading, or the same heading, are known only by their places."""
    if not layout.headings or survey.names == layout.headings or not any(map(len, survey.filled.values())):
        return
    by_place = any(re.search(r"^column \d+$| #\d\d?$", name) for name in layout.units)
    if by_place and (not layout.header_row or survey.names[: len(layout.headings)] != layout.headings):
        raise InputError("The file's columns have changed, and not all have headings of their own. Map it again.")
    known = set(layout.units) & set(layout.headings)
    if known and not known & set(survey.names) and not survey.table.headed:
        raise InputError("The file has none of the columns that were mapped, such as “{name}”.", name=min(known))


def _fit_times(survey: Survey, layout: Layout) -> None:
    dated = {"date", "epoch", "excel"}
    if (
        set(layout.time_parts) != set(layout.time_columns)
        or not layout.time_columns
        or set(layout.time_parts.values()) <= dated
    ):
        parts = find_time_parts(survey.cells, layout.time_columns)
        layout.time_parts = parts or {name: layout.time_parts.get(name, "date") for name in layout.time_columns}
        layout.time_columns = list(layout.time_parts)
    kinds = set(layout.time_parts.values())
    if not (kinds & dated or {"year", "day_of_year"} <= kinds or {"year", "month", "day"} <= kinds):
        raise InputError("No column of dates and times was found. Each row needs one, with its year.")
    if (zone := survey.zone(layout.time_columns)) and zone != layout.written_zone and layout.headings:
        layout.zone = zone
    order, possible, doubtful = find_date_order(survey.cells, layout.time_parts)
    if layout.date_order is None:
        if doubtful:
            raise date_doubt(doubtful)
        layout.date_order = order
    elif layout.date_order not in possible:
        raise InputError("The file's dates are not in the chosen order of day, month and year.")


def _fit_numbers(survey: Survey, layout: Layout, values: list[str]) -> None:
    marks = survey.marks(values)
    if marks.decimal and marks.proven:
        layout.decimal = marks.decimal
    elif marks.decimal not in (None, layout.decimal) and not layout.thousands:
        raise InputError("The file's decimal mark has changed. Map it again.")
    units = survey.units([name for name in values if name != layout.value_column]) | named_units(survey, layout, values)
    for key, unit in units.items():
        _check_unit(key, layout.units.get(key, ""), unit)
    layout.units = units | layout.units


def _check_unit(name: str, before: str, now: str) -> None:
    if before and now and normalize("NFKC", before).lower() != normalize("NFKC", now).lower():
        raise InputError("The unit of “{name}” changes from {before} to {now}.", name=name, before=before, now=now)
