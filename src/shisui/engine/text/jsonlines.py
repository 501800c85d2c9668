"""Reads texts and queries from JSON Lines files, plain or gzipped."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, cast

from shisui.engine.errors import InputError
from shisui.engine.text.decoding import open_text
from shisui.engine.text.folding import without_surrogates

MAX_LINE_CHARACTERS = 10_000_000
MAX_INFLATION = 300  # texts pack to about a third, and a bomb to a thousandth
_ALWAYS_UNPACKED_BYTES = 30 << 20


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    fields: dict[str, object]

    def text(self, name: str) -> str:
        """The field as text, or nothing if it is absent."""
        value = self.fields.get(name)
        if isinstance(value, dict | list | bool):
            raise self.error(InputError('"{name}" must be text', name=name))
        # JSON can spell NUL and half a surrogate pair, which databases and UTF-8 cannot hold.
        return "" if value is None else without_surrogates(str(value).replace("\0", ""))

    def error(self, cause: str | InputError) -> InputError:
        return InputError("line {number}: {cause}", number=self.number, cause=cause)


def read_lines(path: Path) -> Iterator[Line]:
    """Each object of the file. All have a title or a text, which may be empty."""
    try:
        with open_text(_opened(path)) as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), ""), start=1):
                if line.strip():
                    yield _parse(number, line)
    except (OSError, EOFError, UnicodeDecodeError, zlib.error) as error:
        raise InputError(
            "cannot read {path}: {cause}", path=path, cause=getattr(error, "strerror", None) or error
        ) from error


def _opened(path: Path) -> IO[bytes]:
    if path.suffix.lower() != ".gz":
        return path.open("rb")
    with path.open("rb") as packed, gzip.open(packed) as file:
        while file.read(1 << 20):
            if file.tell() > _ALWAYS_UNPACKED_BYTES + MAX_INFLATION * packed.tell():
                raise InputError(
                    "the file unpacks to over {limit} times its size; unpack it first", limit=MAX_INFLATION
                )
    return cast(IO[bytes], gzip.open(path))


def _parse(number: int, line: str) -> Line:
    if len(line) > MAX_LINE_CHARACTERS:
        raise InputError(
            "line {number}: longer than the limit of {limit} characters",
            number=number,
            limit=f"{MAX_LINE_CHARACTERS:,}",
        )
    try:
        value = json.loads(line.lstrip("\ufeff"), strict=False)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "nested too deeply or too long a number")
        raise InputError(
            "line {number}: not JSON ({cause}); write one whole object on each line", number=number, cause=cause
        ) from error
    if not isinstance(value, dict):
        raise InputError("line {number}: not an object; write one whole object on each line", number=number)
    fields = {name.strip().lower(): field for name, field in value.items()}
    if "text" not in fields and "title" not in fields:
        raise InputError(
            'line {number}: has no "text" or "title", only: {names}', number=number, names=", ".join(value)[:200]
        )
    return Line(number, fields)
