"""A sheet may hold several tables, each with headings above it and notes below."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from shisui.engine.opinion.spot_checks.columns import is_header, is_second_level
from shisui.engine.tables.sheet import Sheet

_LONGEST_LINE = 1000
_MOST_HEADINGS = 8
_NOTE = re.compile(r"[*※]|\W*(?:备?注(?![射册])|说明|[合总小]计)")
_NUMBERED = re.compile(r"\d+[.、．]")


@dataclass
class Table:
    header: list[list[str]]
    headings: list[str]  # the nearest first
    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def tables_in(sheet: Sheet) -> list[Table]:
    tables: list[Table] = []
    lines: list[str] = []
    for row, below in zip_longest(sheet.rows, sheet.rows[1:]):
        texts = set(row) - {""}
        last = tables[-1] if tables else None
        if last and not last.rows and len(last.header) == 1 and is_second_level(row, last.header[0]):
            last.header.append(row)
        elif is_header(row, below):
            repeats = last and not lines and row == last.header[0]
            tables.append(Table([row], last.headings if last and repeats else [*lines[::-1], sheet.name]))
            lines = []
        elif not last or _NOTE.match(row[0]) or (len(texts) == 1 and row[0]):
            line = " ".join(dict.fromkeys(filter(None, row)))[:_LONGEST_LINE]
            if last and (_NOTE.match(line) or line.endswith("。") or (last.notes and _NUMBERED.match(line))):
                last.notes.append(line)
            elif line:
                lines = [*lines[-_MOST_HEADINGS:], line]
        elif texts:
            if lines:  # such as 二、合格产品, between rows under one header
                tables.append(last := Table(last.header, [*lines[::-1], *last.headings[-_MOST_HEADINGS:]]))
                lines = []
            last.rows.append(row)
    return tables
