"""Delimited text of any size, read in chunks and from where the last reading stopped."""

import codecs
import csv
import io
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Fault
from shisui.engine.readings.layouts.tables import HEAD_ROWS, Chunk, Position, columns_of
from shisui.engine.tables.cells import trim
from shisui.engine.tables.delimited import DECLARATION, likeliest_delimiter
from shisui.engine.text.decoding import open_text

MAX_BYTES = 2 << 30
CHUNK_BYTES = 4 << 20

_HEAD_BYTES = 1 << 19
_CHECKED_BYTES = 1024
_SPACES = " "
_UNIT_SIGN = re.compile(rb"\xb0[CF]|\xb5[a-zS]|(?<=m)[\xb2\xb3]")
_SPACED_CELL = re.compile(r'"([^"]*)"|(\S+(?: [AP]M\b)?)')
_SPACED_COMMAS = re.compile(r"^[^,]*:\d\d\s+-?\d+,\d+(?:\s|$)")  # 08:00 25,3
_FIGURES = re.compile(r"(?<![^\W\d])\d")


class TextFile:
    name = ""
    headed = False
    row_count = 0

    def __init__(self, path: Path) -> None:
        self._path, self._size = path, path.stat().st_size
        if self._size > MAX_BYTES:
            raise InputError("The file is larger than {limit} MB. Split it into smaller files.", limit=MAX_BYTES >> 20)
        with path.open("rb") as file:
            start = file.read(_HEAD_BYTES)
        self._encoding = _encoding(start)
        wide = self._encoding if self._encoding.startswith("utf-16") else "ascii"
        self._newline = ("\n" if "\n".encode(wide) in start or "\r".encode(wide) not in start else "\r").encode(wide)
        self.text = self._decoded(start if len(start) == self._size else start[: self._last_break(start)] or start)
        lines = self.text.split("\n")[:HEAD_ROWS]
        self.delimiter = _delimiter(lines)
        records = dict(self._records(lines))
        self.head = [list(map(_cell, records.get(index) or [])) for index in range(len(lines))]

    def sample(self, start: int, width: int) -> list[pl.Series]:
        with self._path.open("rb") as file:
            offset = self._offset_of(file, start)
            file.seek(offset)
            first = file.read(_HEAD_BYTES * 2)
            if file.tell() < self._size:
                file.seek(max(file.tell(), (self._size - _HEAD_BYTES // 4) // 2 * 2))
                last = file.read(_HEAD_BYTES // 4)
                first = first[: self._last_break(first)] + last[next(self._breaks(last), len(last)) :]
        return self._parsed(first, start, width, {}).columns

    def chunks(self, start: int, width: int, after: Position | None, growing: bool) -> Iterator[Chunk]:
        with self._path.open("rb") as file:
            offset, line = self._offset_of(file, start), start
            if after and after["offset"] >= offset and _check(file, after["offset"]) == after["check"]:
                offset, line = after["offset"], after["line"]
            while block := self._block(file, offset, line, growing):
                # An unfinished line is read again next time, as it may have grown by then.
                offset, lines = offset + (whole := self._last_break(block)), block.count(self._newline)
                end = {"offset": offset, "line": line + lines, "check": _check(file, offset)}
                yield self._parsed(block, line, width, end)
                if whole < len(block):
                    return
                line += lines

    def _block(self, file: IO[bytes], offset: int, line: int, growing: bool) -> bytes:
        file.seek(offset)
        block = file.read(CHUNK_BYTES)
        if len(block) < CHUNK_BYTES and not growing:
            return block
        if not (end := self._last_break(block)) and len(block) == CHUNK_BYTES:
            raise InputError("Row {number} has a very long cell.", number=line + 1)
        return block[:end]

    def _breaks(self, block: bytes) -> Iterator[int]:
        ends = (found.end() for found in re.finditer(self._newline, block))
        return (end for end in ends if end % len(self._newline) == 0)

    def _last_break(self, block: bytes) -> int:
        size, at = len(self._newline), block.rfind(self._newline)
        while at > 0 and at % size:
            at = block.rfind(self._newline, 0, at + 1)
        return at + size if at >= 0 else 0

    def _offset_of(self, file: IO[bytes], row: int) -> int:
        file.seek(0)
        return next(islice(self._breaks(file.read(_HEAD_BYTES)), row - 1, None), self._size) if row else 0

    def _decoded(self, block: bytes) -> str:
        text = block.decode(self._encoding or _encoding(block) or "ascii", errors="replace").removeprefix("\ufeff")
        return text.replace("\r", "" if b"\n" in self._newline else "\n").replace("\0", "")

    def _parsed(self, block: bytes, line: int, width: int, end: Position) -> Chunk:
        text = self._decoded(block)
        if (columns := self._quickly(text, width)) is not None:
            return Chunk(columns, np.arange(len(columns[0])) + line + 1, [], end)
        rows, numbers, faults = [], [], []
        lines = text.split("\n")
        for index, cells in self._records(lines):
            if error := self._misshapen(cells, width, is_last=index == len(lines) - 1):
                faults.append(Fault(line + index + 1, str(error)))
            elif cells:
                rows.append(cells)
                numbers.append(line + index + 1)
        return Chunk(columns_of(rows, width), np.array(numbers, np.int64), faults, end)

    def _quickly(self, text: str, width: int) -> list[pl.Series] | None:
        """None unless each line is plainly one row of the table."""
        unfinished = text[text.rfind("\n") + 1 :]
        cut_short = unfinished and unfinished.count(self.delimiter) < width - 1
        if self.delimiter == _SPACES or not self.delimiter.isascii() or cut_short:
            return None
        # The first line sets the width, with two spare columns that show rows with too many cells.
        content = f"{self.delimiter * (width + 1)}\n{text}".encode()
        try:
            frame = pl.read_csv(
                content, has_header=False, separator=self.delimiter, infer_schema=False, truncate_ragged_lines=True
            )
        except pl.exceptions.PolarsError:
            return None
        columns = frame.slice(1).get_columns()
        if frame.height - 1 != text.count("\n") + bool(unfinished) or any(each.count() for each in columns[width:]):
            return None
        return None if f'{self.delimiter} "' in text else columns[:width]

    def _misshapen(self, cells: list[str] | None, width: int, is_last: bool) -> InputError | None:
        if cells is None:
            return InputError("A quotation mark is not closed.")
        if not cells or cells[0].startswith("#") or not any(_FIGURES.match(trim(cell)) for cell in cells):
            return None
        short = 1 < len(cells) < width and (self.delimiter == _SPACES or (is_last and self._rows_are_full(width)))
        if short or any(map(trim, cells[width:])):
            return InputError("The row has {count} cells, but the table has {width}.", count=len(cells), width=width)
        return None

    def _rows_are_full(self, width: int) -> bool:
        return all(len(row) >= width for row in self.head[-6:-1])

    def _records(self, lines: list[str]) -> Iterator[tuple[int, list[str] | None]]:
        """Each with the index of its first line. A stray quotation mark spoils its own line only."""
        index = 0
        while index < len(lines):
            line, count = lines[index], 1
            cells: list[str] | None
            if self.delimiter == _SPACES:
                cells = [quoted or bare for quoted, bare in _SPACED_CELL.findall(line.replace("# ", "#", 1))]
            elif '"' not in line:
                cells = line.split(self.delimiter) if line else []
            else:
                cells, count = self._quoted(lines[index : index + 20])
            yield index, cells
            index += count

    def _quoted(self, lines: list[str]) -> tuple[list[str] | None, int]:
        closed = lines[0].count('"') % 2 == 0
        source = lines[:1] if closed else [f"{line}\n" for line in lines]
        reader = csv.reader(source, delimiter=self.delimiter, skipinitialspace=True, strict=not closed)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            return None, 1


def _encoding(block: bytes) -> str:
    """Empty while it cannot be told."""
    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if block.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    lines = [] if block.isascii() else [line for line in block.splitlines(keepends=True) if not line.isascii()]
    if lines and all(_UNIT_SIGN.sub(b"", line).isascii() for line in lines):
        return "cp1252"  # its °F is also a character of GBK, and the unit would be lost
    if len(lines) > 1 and not lines[-1].endswith((b"\n", b"\r")):
        lines.pop()  # it may stop within a character
    return open_text(io.BytesIO(b"".join(lines[:500]))).encoding if lines else ""


def _delimiter(lines: list[str]) -> str:
    """Judged by the last lines that hold figures, since the notes above a table may be longer than it is."""
    if declared := DECLARATION.match(f"{lines[0]}\n"):
        return declared[1]
    rows = [line[:5_000] for line in lines if len(_FIGURES.findall(line[:200])) > 6 and not line.startswith("#")][-30:]
    delimiter = likeliest_delimiter("\n".join(rows or lines)[:100_000])
    spaced = sum(delimiter not in row or bool(_SPACED_COMMAS.search(row) and delimiter == ",") for row in rows)
    return _SPACES if spaced * 2 > len(rows) else delimiter


def _cell(text: str) -> str:
    text = trim(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _check(file: IO[bytes], offset: int) -> int:
    """Of the file's first bytes and those just before the offset, which differ if the file was replaced."""
    size = min(offset, _CHECKED_BYTES)
    file.seek(0)
    first = file.read(size)
    file.seek(offset - size)
    return zlib.crc32(first + file.read(size))
