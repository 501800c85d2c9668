"""Reads the index so that damage costs results for a while, and never a page."""

import json
import logging
import os
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from shisui.apps.search import back_end
from shisui.apps.search.generations import Generation
from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.embedded.index import EmbeddedIndex
from shisui.engine.index.keyword import KeywordIndex
from shisui.engine.index.snapshot import Snapshot

_SEGMENT_FILES = (".idx", ".pos", ".term", ".store", ".fast", ".fieldnorm", ".del")
_CHUNK_BYTES = 1 << 20
logger = logging.getLogger(__name__)


class IndexFaultError(Exception):
    """The index could not be read or written. It may be damaged, or only the disk full."""


@contextmanager
def faults_raised() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # Tantivy's errors are ValueErrors. Its panics are no Exceptions, and their class cannot be imported.
        if isinstance(error, ValueError | OSError) or type(error).__name__ == "PanicException":
            raise IndexFaultError(str(error)) from error
        raise


class Guarded:
    """One generation, as this process has it open."""

    def __init__(self, generation: Generation) -> None:
        self._generation = generation
        self._index: KeywordIndex | None = None
        self._sizes: dict[str, int] = {}

    def opened(self) -> KeywordIndex:
        """Reading a mapped file that has been cut short kills the process, so the sizes are looked at first."""
        if not KeywordIndex.exists(self._generation.folder):
            raise IndexFaultError("the index is missing")
        sizes = _segment_sizes(self._generation.folder)
        if any(size < self._sizes.get(name, 0) for name, size in sizes.items()):
            self._index, self._sizes = None, {}
            raise IndexFaultError("a file of the index has been cut short")
        self._sizes = sizes
        self._index = self._index or self._generation.opened()
        return self._index

    def for_reading(self) -> KeywordIndex:
        try:
            with faults_raised():
                return cast("KeywordIndex", _Forgiving(self.opened(), self._stand_in))
        except IndexFaultError as error:
            return self._stand_in(error)

    def _stand_in(self, error: Exception) -> KeywordIndex:
        successor = Generation.in_use()
        if successor and successor != self._generation:  # swapped during this very search
            return guarded(successor).for_reading()
        if isinstance(error, IndexUnavailableError):
            raise error
        if not self._generation.is_suspect:
            logger.warning("The index could not be read, and will be examined: %s", error)
        self._generation.suspect()
        return empty_index()


class _Forgiving:
    """Passes calls on to an index or its snapshot, and those that fail to a stand-in."""

    def __init__(self, target: object, stand_in: Callable[[Exception], Any]) -> None:
        self._target, self._stand_in = target, stand_in

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._target, name)
        return partial(self._call, name) if callable(found) else found

    def _call(self, method: str, *arguments: object, **options: object) -> Any:
        try:
            with faults_raised():
                result = getattr(self._target, method)(*arguments, **options)
        except (IndexFaultError, IndexUnavailableError) as error:
            return getattr(self._stand_in(error), method)(*arguments, **options)
        if isinstance(result, Snapshot):
            return _Forgiving(result, lambda error: self._stand_in(error).snapshot())
        return result


guarded = lru_cache(maxsize=1)(Guarded)


def empty_index() -> KeywordIndex:
    return _empty()[1]


def examine() -> None:
    """Finds the damage that gives wrong answers and no error."""
    with suppress(IndexUnavailableError):
        if (generation := Generation.in_use()) and not is_sound(generation):
            generation.suspect()  # a writer looks again under the lock, as files come and go while it writes


def is_sound(generation: Generation) -> bool:
    """Reads every byte, so that a query which upsets Tantivy cannot have a good index thrown away."""
    folder = generation.folder
    try:
        with faults_raised():
            if back_end.cluster():  # which verifies its own files
                generation.opened().check()
                return True
            segments = json.loads((folder / "meta.json").read_bytes())["segments"]
            generation.opened()
            names = (segment["segment_id"].replace("-", "") for segment in segments)
            return all(_matches_checksum(path) for name in names for path in folder.glob(f"{name}.*"))
    except (IndexFaultError, LookupError, TypeError, struct.error):
        return False


def _matches_checksum(path: Path) -> bool:
    """A segment file ends with JSON that holds the CRC of the rest, the length of that JSON, and a magic number."""
    with path.open("rb") as file:
        file.seek(-8, os.SEEK_END)
        length, _ = struct.unpack("<II", file.read())
        left = file.seek(-8 - length, os.SEEK_END)
        stated, checksum = json.loads(file.read(length))["crc"], 0
        file.seek(0)
        while chunk := file.read(min(left, _CHUNK_BYTES)):
            checksum, left = zlib.crc32(chunk, checksum), left - len(chunk)
    return bool(checksum == stated)


def _segment_sizes(folder: Path) -> dict[str, int]:
    sizes = {}
    with os.scandir(folder) as files:
        for file in files:
            if file.name.endswith(_SEGMENT_FILES):
                with suppress(FileNotFoundError):  # merged away
                    sizes[file.name] = file.stat().st_size
    return sizes


@cache
def _empty() -> tuple[TemporaryDirectory[str], KeywordIndex]:
    """The folder goes when its object does, so both are kept."""
    folder = TemporaryDirectory(prefix="shisui-empty-", ignore_cleanup_errors=True)
    return folder, EmbeddedIndex(Path(folder.name))
