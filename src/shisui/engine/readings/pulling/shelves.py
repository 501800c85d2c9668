"""A shelf is wherever files are kept: a folder here, one on a server, or a web address."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

from shisui.engine.errors import InputError

MAX_FILES = 100_000
OLD_SECONDS = 86_400  # more than any clock or zone is wrong by
_UNFINISHED = (".tmp", ".part", ".partial", ".filepart", ".crdownload", ".ldb", ".laccdb", ".lock")


class Entry(NamedTuple):
    name: str
    path: str  # as its shelf spells it
    size: int
    modified: float | None  # seconds since 1970, by its shelf's clock
    is_whole: bool = False  # made on request, so it cannot be half written

    @property
    def stamp(self) -> str:
        return f"{self.size} {self.modified}"

    def is_old(self, now: float) -> bool:
        return self.modified is not None and now - self.modified > OLD_SECONDS


class Shelf(Protocol):
    def entries(self) -> list[Entry]: ...

    def fetched(self, entry: Entry) -> AbstractContextManager[Path]:
        """Raises `UnavailableError` when the fault is only this file's."""


class UnavailableError(InputError):
    """One file cannot be had just now, which says nothing of the others."""


def unopened() -> UnavailableError:
    fault = InputError("the file could not be opened: it may be locked, or we may have no right to read it")
    return UnavailableError(str(fault))


def is_wanted(name: str, pattern: str) -> bool:
    """Several patterns are separated by semicolons. Hidden, lock and unfinished files match only their own name."""
    name, patterns = name.lower(), [each.strip() for each in pattern.lower().replace("；", ";").split(";")]
    if name in patterns:
        return True
    if name.startswith((".", "~$")) or name.endswith(_UNFINISHED) or name in ("thumbs.db", "desktop.ini"):
        return False
    return any(fnmatchcase(name, each) for each in patterns)


def limited(entries: Iterable[Entry]) -> list[Entry]:
    found = list(islice(entries, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise too_many_files()
    return found


def too_many_files() -> InputError:
    return InputError("the folder has more than {most} files: move the old ones away", most=f"{MAX_FILES:,}")


def name_from(raw: bytes) -> str:
    """Windows servers and old loggers name their files in GBK."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("gb18030", "replace")


def nothing_matches() -> InputError:
    return InputError("no file with such a name is there yet")


def unexpected() -> InputError:
    return InputError("an unexpected error stopped the reading: the log has the details")
