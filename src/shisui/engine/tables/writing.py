"""Exports that open correctly in Excel. Pass numbers and dates as such: a string always stays text.

An aware time is written as its own clock shows it, so convert it to the reader's zone first.
"""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, BinaryIO

from shisui.engine.errors import InputError
from shisui.engine.tables.cells import cell_text

MAX_EXCEL_ROWS = 1_048_575
MAX_EXCEL_CELL_LENGTH = 32_767

_LONG_CODE = 10**11  # from here Excel shows 1E+11, and past 15 digits it rounds
_FIRST_EXCEL_YEAR = 1900
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,10})(?:\.[0-9]+)?")
# Formulas, and what Excel would turn into a number or a date: 0012, 1E5, 3-5.
_REINTERPRETED = re.compile(r"[=+\-@＝＋－＠]|[0-9]+(?:[eE][0-9]+)?$|[0-9]{1,2}[-/][0-9]{1,2}$")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    file = io.BytesIO()
    write_csv(file, header, rows)
    return file.getvalue()


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.TextIOWrapper(file, "utf-8-sig", "replace", newline="")  # without the mark, Excel assumes GBK
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # a `;` in a cell must not split it where Excel expects those
    writer.writerow(map(_csv_cell, header))
    writer.writerows(map(_csv_cell, row) for row in rows)
    text.detach()  # flushes, and leaves the file open


def _csv_cell(value: object) -> str:
    if isinstance(value, (float, Decimal)):
        return cell_text(value) if math.isfinite(value) else ""
    return _short_text_cell(value) if isinstance(value, str) and len(value) < 100 else _text_cell(value)


def _text_cell(value: object) -> str:
    text = cell_text(value).replace("\x00", "")
    # A leading tab keeps the cell text and, unlike an apostrophe, does not show.
    return f"\t{text}" if _REINTERPRETED.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


_short_text_cell = lru_cache(maxsize=1024)(_text_cell)  # names and units repeat in every row


def excel_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "remove_timezone": True}) as workbook:
        sheet = workbook.add_worksheet()
        bold = workbook.add_format({"bold": True})
        day = workbook.add_format({"num_format": "yyyy-mm-dd"})
        moment = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        sheet.set_column(0, max(len(header) - 1, 0), 20)  # a date shows as #### in a narrower column
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(header):
            sheet.write_string(0, column, str(name), bold)
        for number, row in enumerate(rows, 1):
            if number > MAX_EXCEL_ROWS:
                raise InputError(
                    "Excel holds at most {limit} rows. Export fewer, or choose CSV.", limit=f"{MAX_EXCEL_ROWS:,}"
                )
            for column, value in enumerate(row):
                _write(sheet, (number, column), value, moment if isinstance(value, datetime) else day)
    return file.getvalue()


def _write(sheet: Any, place: tuple[int, int], value: object, date_format: object) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(*place, value)
    elif isinstance(value, float | Decimal) or (isinstance(value, int) and abs(value) < _LONG_CODE):
        if math.isfinite(value):
            sheet.write_number(*place, value)
    elif isinstance(value, date) and value.year > _FIRST_EXCEL_YEAR:
        sheet.write_datetime(*place, value, date_format)
    elif text := cell_text(value)[:MAX_EXCEL_CELL_LENGTH]:
        # XlsxWriter takes a string in <r> tags for its own markup; a space after it keeps it text.
        sheet.write_string(*place, f"{text} " if text.startswith("<r>") else text)
