"""The tables of a file, going by its content."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.tables import Grid, Table
from shisui.engine.readings.layouts.text_files import TextFile
from shisui.engine.readings.layouts.trees import json_grids, xml_grids
from shisui.engine.tables.access import access_rows, access_tables, is_access
from shisui.engine.tables.markup import is_markup
from shisui.engine.tables.reading import WORKBOOKS, file_text, read_sheets, refuse_other_files

Tables = dict[str, Callable[[], Table]]

_MAX_TREE_BYTES = 30 << 20  # a tree takes some twenty times its size in memory
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{\]]|$))')
_SPREADSHEET = re.compile(r"<(?:html|(?:\w+:)?Workbook)[\s>]|<table[^>]*>\s*<(?:tr|thead|tbody|caption|col)", re.I)


def open_tables(path: Path, wanted: str = "") -> Tables:
    try:
        with path.open("rb") as file:
            start = file.read(64)
            if is_access(start):
                return {name: partial(_access_table, path, name) for name in access_tables(path)}
            if start.startswith(WORKBOOKS):
                return _sheets(start + file.read(_MAX_TREE_BYTES * 4))
        refuse_other_files(start)
        return _of_text(path, TextFile(path), wanted)
    except OSError as error:
        raise InputError("The file cannot be opened: {reason}", reason=error.strerror) from error


def named_table(tables: Tables, name: str) -> Table:
    if name not in tables:
        raise InputError("The file has no table “{name}”. It has: {names}.", name=name, names=", ".join(tables))
    return tables[name]()


def _of_text(path: Path, file: TextFile, wanted: str) -> Tables:
    if not file.text.strip():
        raise InputError("The file is empty.")
    if not (markup := is_markup(file.text)) and not _JSON.match(file.text):
        return {"": lambda: file}
    if path.stat().st_size > _MAX_TREE_BYTES:
        raise InputError(
            "The file is larger than {limit} MB. Split it into smaller files.", limit=_MAX_TREE_BYTES >> 20
        )
    content = path.read_bytes()
    if not markup:
        return _held(json_grids(file_text(content).encode()))
    return _sheets(content) if _SPREADSHEET.search(file.text[:5_000]) else _held(xml_grids(file_text(content), wanted))


def _sheets(content: bytes) -> Tables:
    return _held(Grid(sheet.name or str(number), sheet.rows) for number, sheet in enumerate(read_sheets(content), 1))


def _held(grids: Iterable[Grid]) -> Tables:
    def same(grid: Grid) -> Table:
        return grid

    return {grid.name: partial(same, grid) for grid in grids}


def _access_table(path: Path, name: str) -> Table:
    return Grid(name, access_rows(path, name), headed=True, first_line=0)
