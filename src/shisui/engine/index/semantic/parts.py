"""A part is a folder of files that is written once, sealed, and from then on only mapped into memory."""

import json
import os
import uuid
import zlib
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SEAL = "seal.json"


def new_part(parent: Path, **arrays: NDArray[Any]) -> Path:
    folder = parent / uuid.uuid4().hex
    folder.mkdir(parents=True)
    for name, array in arrays.items():
        with (folder / f"{name}.npy").open("wb") as file:
            # Given a real file, NumPy writes it in C and does not say why that failed.
            np.save(SimpleNamespace(write=file.write), array, allow_pickle=False)
    return folder


def seal(folder: Path) -> None:
    files = {}
    for path in folder.iterdir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        files[path.name] = (path.stat().st_mtime_ns, _checksum(path))
    (folder / _SEAL).write_text(json.dumps(files))


def verify(folder: Path) -> None:
    """A damaged graph could crash whoever follows it. Only a file touched since it was sealed is read through."""
    for name, (written, checksum) in json.loads((folder / _SEAL).read_bytes()).items():
        if (folder / name).stat().st_mtime_ns != written and _checksum(folder / name) != checksum:
            raise ValueError(f"{folder / name} is damaged")


def mapped(folder: Path, name: str) -> NDArray[Any]:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))  # a plain array is quicker to index


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
