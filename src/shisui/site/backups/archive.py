"""A backup is a tar stream under Zstandard: the manifest, the files under data/, then the checksums of them all."""

import hashlib
import io
import os
import shutil
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO

import zstandard
from pydantic import BaseModel

from shisui.engine.errors import InputError

_MANIFEST, _FILES, _CHECKSUMS = "shisui-backup.json", "data/", "SHA256SUMS"
_BLOCK = 1 << 16
_MOST_MANIFEST_BYTES = 1 << 20


class Manifest(BaseModel):
    """Later releases may add fields, and must keep these so that this one can say why it refuses."""

    format: int
    release: str
    made_at: datetime
    migrations: list[tuple[str, str]]
    size: int  # of the files, roughly


class _Hashed:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._hash = file, hashlib.sha256()

    def read(self, size: int = -1) -> bytes:
        chunk = self._file.read(size)
        self._hash.update(chunk)
        return chunk

    def line(self, name: str) -> bytes:
        """As `sha256sum` writes it."""
        return os.fsencode(f"{self._hash.hexdigest()}  {name}\n")


class Writer:
    def __init__(self, tar: tarfile.TarFile) -> None:
        self._tar, self.checksums = tar, bytearray()

    def add_file(self, name: str, path: Path) -> None:
        """A file that is growing is taken as far as it had got."""
        with path.open("rb") as file:
            found = os.fstat(file.fileno())
            self._add(_FILES + name, file, found.st_size, found.st_mtime)

    def add_bytes(self, name: str, content: bytes) -> None:
        self._add(name, io.BytesIO(content), len(content), time.time())

    def _add(self, name: str, file: IO[bytes], size: int, changed_at: float) -> None:
        member, hashed = tarfile.TarInfo(name), _Hashed(file)
        member.size, member.mode, member.mtime = size, 0o600, int(changed_at)
        self._tar.addfile(member, hashed)
        self.checksums += hashed.line(name)


@contextmanager
def writing(file: IO[bytes], manifest: Manifest) -> Iterator[Writer]:
    compressor = zstandard.ZstdCompressor(level=3, threads=2, write_checksum=True)
    with (
        compressor.stream_writer(file, closefd=False) as stream,
        tarfile.open(fileobj=stream, mode="w|", bufsize=_BLOCK) as tar,
    ):
        writer = Writer(tar)
        writer.add_bytes(_MANIFEST, manifest.model_dump_json(indent=1).encode())
        yield writer
        writer.add_bytes(_CHECKSUMS, bytes(writer.checksums))


class Reader:
    def __init__(self, tar: tarfile.TarFile) -> None:
        self._tar = tar
        first = tar.next()
        if not first or first.name != _MANIFEST or first.size > _MOST_MANIFEST_BYTES:
            raise ValueError
        content = _Hashed(self._content(first))
        self.manifest = Manifest.model_validate_json(content.read())
        self._checksums = bytearray(content.line(_MANIFEST))

    def unpack(self, folder: Path) -> None:
        """What it wrote can be trusted only if it returns."""
        try:
            while (member := self._tar.next()) and member.name != _CHECKSUMS:
                self._write(member, folder / _safe_name(member))
            if not member or self._content(member).read(len(self._checksums) + 1) != self._checksums:
                raise tarfile.ReadError
        except (tarfile.TarError, zstandard.ZstdError) as error:
            raise InputError("the backup is damaged or cut short; copy it again, or use an earlier one") from error

    def _write(self, member: tarfile.TarInfo, path: Path) -> None:
        content = _Hashed(self._content(member))
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "wb", opener=private) as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        self._checksums += content.line(member.name)

    def _content(self, member: tarfile.TarInfo) -> IO[bytes]:
        if member.type != tarfile.REGTYPE or not (content := self._tar.extractfile(member)):
            raise tarfile.ReadError
        return content


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    with path.open("rb") as file:
        try:
            stream = zstandard.ZstdDecompressor().stream_reader(file)
            reader = Reader(tarfile.open(fileobj=stream, mode="r|", bufsize=_BLOCK))  # noqa: SIM115
        except (tarfile.TarError, zstandard.ZstdError, ValueError) as error:
            raise InputError(f"{path} is not a Shisui backup, or its beginning is damaged") from error
        yield reader


def private(path: str, flags: int) -> int:
    """For `open`: a file that only its owner can read."""
    return os.open(path, flags, 0o600)


def _safe_name(member: tarfile.TarInfo) -> str:
    name = member.name.removeprefix(_FILES)
    parts = name.split("/")
    is_odd = {"", ".", ".."} & set(parts) or any(Path(part).parts != (part,) or Path(part).drive for part in parts)
    if is_odd or name == member.name or member.type != tarfile.REGTYPE:
        raise InputError(f"the backup holds {member.name!r}, which is not a plain file inside the data folder")
    return name
