"""A first look at a table: its headings, and what a sample shows its columns to hold."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.headers import Header
from shisui.engine.readings.layouts.headings import read_headings
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.numbers import Marks, are_blank, attached_unit, decimal_marks, read_numbers, tidied
from shisui.engine.readings.layouts.tables import Table
from shisui.engine.readings.layouts.time_columns import Cells, date_part
from shisui.engine.readings.layouts.zones import written_zone

MAX_COLUMNS = 2_000

_HEX = r"(?i)^(?:0x)?(?:[0-9a-f]{2} ?)+$"


@dataclass
class Survey:
    table: Table
    header: Header

    def __post_init__(self) -> None:
        if max(map(len, self.table.head), default=0) > MAX_COLUMNS:
            raise InputError("The table has more than {limit} columns.", limit=f"{MAX_COLUMNS:,}")
        self.headings = read_headings(self.table.head, self.header, self.table.headed)
        self.names = self.headings.names

    @cached_property
    def cells(self) -> Cells:
        """Without repeated headers."""
        columns = list(map(tidied, self.table.sample(self.headings.start, len(self.names))))
        cells = dict(zip(self.names, columns, strict=True))
        repeats = pl.select(pl.sum_horizontal(texts.eq_missing(name) for name, texts in cells.items())).to_series()
        return {name: texts.filter(repeats < 2) for name, texts in cells.items()}

    @cached_property
    def filled(self) -> Cells:
        """Some cells of each column that are not blank."""
        some = {name: texts.drop_nulls() for name, texts in self.cells.items()}
        some = {name: texts.gather_every(len(texts) // 500 + 1) for name, texts in some.items()}
        return {name: texts.filter(~are_blank(texts)) for name, texts in some.items()}

    @cached_property
    def numeric(self) -> list[str]:
        return [name for name, texts in self.filled.items() if _hold_numbers(texts) and name not in self.hexadecimal]

    @cached_property
    def hexadecimal(self) -> list[str]:
        return [
            name
            for name, texts in self.filled.items()
            if texts.str.contains(_HEX).all() and texts.str.contains(r"(?i)[abdx]|[cef].|[0-9] [0-9]{2}(?: |$)").any()
        ]

    @cached_property
    def _measured(self) -> set[str]:
        return {name for name in self.numeric if not self._is_label(name)}

    def value_columns(self, layout: Layout) -> list[str]:
        """Those of numbers, but for times, counters and codes."""
        taken = {*layout.time_columns, *layout.name_columns, layout.unit_column}
        return [
            name for name in self.names if name == layout.value_column or (name in self._measured and name not in taken)
        ]

    def units(self, names: list[str]) -> dict[str, str]:
        written = dict(zip(self.names, self.headings.units, strict=True))
        return {name: attached_unit(self.filled[name]) or written[name] or self._unit_beside(name) for name in names}

    def marks(self, names: list[str]) -> Marks:
        return decimal_marks((self.cells[name].drop_nulls() for name in names), self.table.delimiter)

    def zone(self, time_columns: list[str]) -> str:
        notes = [" ".join(row)[:500] for row in self.table.head[: max(self.header.header_row - 1, 0)]]
        units = dict(zip(self.names, self.headings.units, strict=True))
        return written_zone([f"{name} {units[name]}" for name in time_columns], notes)

    def _is_label(self, name: str) -> bool:
        texts = self.filled[name]
        if words.COUNTER.search(name) or words.DEVICE_NAME.search(name):
            return name != "NO" and bool(texts.str.contains("^[0-9]+$").all())
        return date_part(name, texts.head(20)) in ("date", "epoch")

    def _unit_beside(self, name: str) -> str:
        """The attribute of <temperature unit="℃">."""
        beside = (self.filled.get(f"{name}.@{word}") for word in ("unit", "units", "uom"))
        return next((str(texts[0]) for texts in beside if texts is not None and len(texts)), "")


def _hold_numbers(texts: pl.Series) -> bool:
    """Also where a probe has mostly written one word, such as 离线."""
    numbers = read_numbers(texts, ".")
    others = texts.filter(numbers.is_null())
    return len(others) <= numbers.count() > 0 or others.n_unique() < numbers.drop_nulls().n_unique()
