"""The data folder. These checks need no Django, and so work when it cannot start."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from shisui.site.backups.contents import LAST_BACKUP
from shisui.site.backups.faults import megabytes
from shisui.site.data_folder import data_path
from shisui.site.doctor.findings import Finding, fault, ok, warning

LEAST_FREE_BYTES = 200_000_000
LOW_FREE_BYTES = 2_000_000_000
MOST_DAYS_WITHOUT_BACKUP = 7
_NETWORK_SYSTEMS = ("nfs", "nfs4", "cifs", "smb3", "9p")


def permissions() -> Iterator[Finding]:
    folder = data_path()
    state = folder.stat()
    paths = [folder, *folder.iterdir(), *folder.glob("index/*")]
    if barred := [path for path in paths if _is_barred(path, state.st_uid)]:
        yield fault(
            f"{barred[0]} cannot be written by this user, or by the folder's owner",
            f"run Shisui only as the folder's owner, after: chown -R {state.st_uid} {folder} && chmod -R u+rw {folder}",
        )
    elif os.name == "posix" and state.st_mode & 0o007:
        yield warning(f"every user of this machine may enter {folder}", f"chmod o-rwx {folder}")
    else:
        yield ok(str(folder))


def locks() -> Iterator[Finding]:
    folder = data_path()
    if not os.environ.get("SHISUI_DATABASE_URL") and _file_system(folder) in _NETWORK_SYSTEMS:
        yield fault("SQLite is on a network share, which can damage it", "use a local disk, or PostgreSQL")
    # The name is one that a backup leaves out.
    with TemporaryDirectory(".lock", dir=folder) as trial, FileLock(Path(trial, "trial")):
        try:
            with FileLock(Path(trial, "trial"), blocking=False):
                yield fault("file locks do not work in the data folder", "use a local disk, or NFSv4 with locking on")
        except Timeout:
            yield ok("file locks work")


def disk() -> Iterator[Finding]:
    folder = data_path()
    free = shutil.disk_usage(folder).free
    databases = sum(path.stat().st_size for path in folder.glob("*.sqlite3"))
    text, mend = f"{megabytes(free)} is free", f"free some space; old backups in {folder / 'backups'} may be removed"
    if free < LEAST_FREE_BYTES:
        yield fault(f"only {text}", mend)
    elif free < max(LOW_FREE_BYTES, 2 * databases):
        yield warning(f"only {text}, and an upgrade's backup may need {megabytes(2 * databases)}", mend)
    else:
        yield ok(text)


def last_backup() -> Iterator[Finding]:
    mark, mend = data_path() / LAST_BACKUP, "run shisui backup FILE every night, and keep the files on another disk"
    if not mark.exists():
        yield warning("none has been made from this folder", mend)
    elif (hours := (time.time() - mark.stat().st_mtime) / 3600) > 24 * MOST_DAYS_WITHOUT_BACKUP:
        yield warning(f"the last is {hours // 24:.0f} days old", mend)
    else:
        yield ok(f"the last is {hours:.0f} hours old")


def _is_barred(path: Path, owner: int) -> bool:
    """Mostly a file that a command left when it was run as root."""
    try:
        state = path.stat()
    except FileNotFoundError:
        return False
    is_roots = owner != 0 and state.st_uid == 0 and not state.st_mode & 0o022
    return path.name != "lost+found" and (is_roots or not os.access(path, os.R_OK | os.W_OK))


def _file_system(folder: Path) -> str:
    """Known only on Linux."""
    with suppress(OSError, ValueError):
        mounts = dict(re.findall(r"^\S+ (\S+) (\S+)", Path("/proc/mounts").read_text(), re.MULTILINE))
        return str(mounts[max(filter(folder.is_relative_to, mounts), key=len)])
    return ""
