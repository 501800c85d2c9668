"""What the commands' options name."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import BinaryIO

from shisui.engine.errors import InputError


def day_in(text: str) -> date | None:
    from shisui.engine.text.dates import day_of, parse_date

    parsed = parse_date(text) if text else None
    if text and not parsed:
        raise InputError(f"{text!r} is not a date; write one such as 2026-03-05")
    return day_of(parsed) if parsed else None


def content_of(path: Path, most_bytes: int) -> bytes:
    """One byte past the limit is read, so that the reader sees a file that is too large and says so."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """Never one that exists. It is removed if writing fails, so that half an export is not taken for a whole one."""
    try:
        with path.open("xb") as file:
            try:
                yield file
            except BaseException:
                file.close()
                path.unlink()
                raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
