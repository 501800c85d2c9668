"""One small file names the parts in use, so replacing it swaps them all at once while searches go on."""

import json
import shutil
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from shisui.engine.index.semantic.parts import verify
from shisui.engine.index.semantic.searching import SemanticIndex
from shisui.engine.index.semantic.segments import Rows, Segment, rows_in, write_segment
from shisui.engine.index.semantic.space import Space

# Raise this when the terms or the files change: spaces of another format are built again from the database.
FORMAT = 1
MAX_MERGED = 20_000  # documents; new ones wait while a merge runs
_MANIFEST = "manifest.json"
_DAMAGE = (OSError, ValueError, TypeError, AttributeError)
_opening = threading.Lock()  # or every request under way would open the same parts
_open_segments: WeakValueDictionary[Path, Segment] = WeakValueDictionary()


@dataclass(frozen=True)
class Manifest:
    space: str
    segments: list[str]  # oldest first
    built_with: int  # documents
    origins: list[str]  # of the sample, opaque to the engine
    changed_since: int = 0
    format: int = FORMAT


def read_manifest(folder: Path) -> Manifest | None:
    """None if nothing is built, or if any of it is missing or damaged."""
    with suppress(*_DAMAGE):
        manifest = Manifest(**json.loads((folder / _MANIFEST).read_bytes()))
        for name in (manifest.space, *manifest.segments):
            verify(folder / name)
        if manifest.format == FORMAT:
            return manifest
    return None


def publish(folder: Path, manifest: Manifest) -> None:
    """Callers see to it that one writes at a time."""
    draft = folder / f"{_MANIFEST}.new"
    draft.write_text(json.dumps(asdict(manifest)))
    draft.replace(folder / _MANIFEST)


def append(folder: Path, manifest: Manifest, rows: Rows) -> None:
    """The new segment swallows the latest ones while they are not much bigger, which keeps segments few."""
    kept, merged, size = list(manifest.segments), [rows], len(rows.ids)
    while kept:
        last = rows_in(folder / kept[-1])
        if len(last.ids) > 2 * size or len(last.ids) + size > MAX_MERGED:
            break
        kept.pop()
        merged.insert(0, last)
        size += len(last.ids)
    segments = [*kept, write_segment(folder, merged).name]
    publish(folder, replace(manifest, segments=segments, changed_since=manifest.changed_since + len(rows.ids)))


def sweep(folder: Path, manifest: Manifest) -> None:
    """Remove unused parts. Windows refuses while one is mapped, and a later sweep gets it."""
    for path in folder.iterdir():
        if path.is_dir() and path.name not in (manifest.space, *manifest.segments):
            shutil.rmtree(path, ignore_errors=True)


def open_index(folder: Path) -> SemanticIndex | None:
    """Cheap while nothing has changed."""
    for _ in range(2):  # a writer may sweep parts away just as they are opened
        with suppress(OSError), _opening:
            if index := _open(folder, (folder / _MANIFEST).read_bytes()):
                return index
    return None


@lru_cache(maxsize=1)
def _open(folder: Path, _version: bytes) -> SemanticIndex | None:
    with suppress(*_DAMAGE, RuntimeError):
        if manifest := read_manifest(folder):
            segments = [_segment(folder / name) for name in manifest.segments]
            return SemanticIndex(open_space(folder / manifest.space), segments)
    return None


def _segment(folder: Path) -> Segment:
    """A crawl changes only the newest few, and opening a large one is slow."""
    return _open_segments.get(folder) or _open_segments.setdefault(folder, Segment(folder))


open_space = lru_cache(maxsize=1)(Space)
