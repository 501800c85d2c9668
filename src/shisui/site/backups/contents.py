"""What a backup takes from the data folder: everything, but for what is listed here as made again when missing."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

UPGRADE_BACKUPS = "backups"
LAST_BACKUP = "last-backup"
UPGRADING = "upgrading"
RESTORING = "restoring"
_LEFT_OUT = (
    *("index", "knowledge.bin", "sensor-copies", "sensor-stamps", "jobs.sqlite3", "workers", "postgresql-id"),
    *("*.lock", "*.sqlite3-*", "lost+found", ".nfs*"),
    *(UPGRADE_BACKUPS, LAST_BACKUP, UPGRADING, RESTORING),
)


def databases_in(folder: Path) -> list[Path]:
    return [path for path in _kept(folder) if path.suffix == ".sqlite3"]


def files_in(folder: Path) -> Iterator[Path]:
    """All but the databases. Links are followed, as a part of the folder may have been moved to another disk."""
    for path in _kept(folder):
        if path.is_dir():
            for parent, _, names in os.walk(path, onerror=_unless_gone, followlinks=True):
                yield from filter(Path.is_file, (Path(parent, name) for name in sorted(names)))
        elif path.is_file() and path.suffix != ".sqlite3":
            yield path


def _kept(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not any(fnmatch(path.name, each) for each in _LEFT_OUT))


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
