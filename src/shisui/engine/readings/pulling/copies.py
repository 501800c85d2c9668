"""Local copies of remote files, so that only the end of a growing one is fetched. Losing one costs a download."""

import hashlib
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shisui.engine.readings.pulling.remotes import VISIT_SECONDS, timed_out, too_large
from shisui.engine.readings.pulling.shelves import Entry, UnavailableError

MAX_FILE_BYTES = 1000 << 20
OVERLAP_BYTES = 4096  # fetched again, to see that it is still the same file
KEPT_SECONDS = 3 * 86_400

Download = Callable[[int], Iterable[bytes]]  # from an offset on; nothing, if the server cannot start there


class Copies:
    def __init__(self, folder: Path, owner: str) -> None:
        folder.mkdir(exist_ok=True)
        self._folder, self._owner = folder, owner

    def path(self, name: str) -> Path:
        suffix = re.search(r"\.[A-Za-z0-9]{1,8}$|$", name)
        stem = hashlib.sha256(f"{self._owner}\n{name}".encode()).hexdigest()[:32]
        return self._folder / f"{stem}{suffix[0] if suffix else ''}"

    @contextmanager
    def fetched(self, entry: Entry, download: Download) -> Iterator[Path]:
        if entry.size > MAX_FILE_BYTES:
            raise UnavailableError(str(too_large(MAX_FILE_BYTES)))
        copy = self.path(entry.name)
        offset, overlap = end_of(copy)
        if not (offset and entry.size > offset + len(overlap) and _extend(copy, download(offset), overlap)):
            copy.write_bytes(b"")
            _extend(copy, download(0), b"")
        try:
            yield copy
        finally:
            if entry.is_old(time.time()) or not end_of(copy)[0]:  # then it would save nothing next time
                copy.unlink()

    def drop_unused(self) -> None:
        for copy in self._folder.iterdir():
            with suppress(FileNotFoundError):
                if time.time() - copy.stat().st_mtime > KEPT_SECONDS:
                    copy.unlink()


def end_of(copy: Path) -> tuple[int, bytes]:
    """Where to fetch from, and what must come first. Only text grows at its end; a workbook changes throughout."""
    with suppress(FileNotFoundError), copy.open("rb") as file:
        if b"\0" not in file.read(OVERLAP_BYTES):
            return file.seek(max(0, copy.stat().st_size - OVERLAP_BYTES)), file.read()
    return 0, b""


def _extend(copy: Path, chunks: Iterable[bytes], overlap: bytes) -> bool:
    """Whether they began with the overlap. They are read to the end anyway, which keeps an FTP session in step."""
    deadline, agrees, received = time.monotonic() + VISIT_SECONDS, True, 0
    with copy.open("ab") as file:
        for chunk in chunks:
            received += len(chunk)
            if received > MAX_FILE_BYTES:
                raise too_large(MAX_FILE_BYTES)
            if time.monotonic() > deadline:
                raise timed_out()
            agrees = agrees and overlap.startswith(chunk[: len(overlap)])
            if agrees:
                file.write(chunk[len(overlap) :])
                overlap = overlap[len(chunk) :]
    return agrees and not overlap
