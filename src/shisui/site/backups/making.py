import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from shisui.engine.errors import InputError
from shisui.site.backups import archive
from shisui.site.backups.contents import LAST_BACKUP, UPGRADE_BACKUPS, files_in
from shisui.site.backups.faults import explained, need_room
from shisui.site.backups.snapshots import size_of_databases, snapshots
from shisui.site.formats import FORMAT, applied_migrations, missing_migrations, release


def back_up(target: Path, *, replace: bool = False) -> None:
    """Safe while others write. The file has its name only once it is whole and on the disk."""
    folder = settings.DATA_DIR
    with explained(target.parent), FileLock(folder / "backup.lock"):
        target = target.resolve()
        _check_target(target, replace=replace)
        with _workspace(target.parent) as workspace:
            _write(workspace / "archive", workspace / "databases")
            _check_target(target, replace=replace)
            (workspace / "archive").replace(target)
    if not target.is_relative_to(folder):
        with suppress(OSError):  # a full data disk is the time to back up
            (folder / LAST_BACKUP).touch()


def _check_target(target: Path, *, replace: bool) -> None:
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {target.parent}")
    if target.is_relative_to(settings.DATA_DIR) and target.parent != (settings.DATA_DIR / UPGRADE_BACKUPS).resolve():
        raise InputError("a backup belongs outside the data folder, and best on another disk")
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is not a file; give a name such as shisui.tar.zst")
    if target.exists() and not replace:
        raise InputError(f"{target} exists; choose another name, or add --replace")


@contextmanager
def _workspace(parent: Path) -> Iterator[Path]:
    """Named after the installation, so that its next backup clears what a killed one left."""
    name = hashlib.sha256(os.fsencode(f"{settings.DATA_DIR} {settings.SECRET_KEY}")).hexdigest()[:12]
    workspace = parent / f".shisui-backup-{name}"
    shutil.rmtree(workspace, ignore_errors=True)
    workspace.mkdir(mode=0o700)
    try:
        yield workspace
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def _write(path: Path, copies: Path) -> None:
    manifest = _manifest()
    need_room(path.parent.parent, manifest.size)
    copies.mkdir()
    with open(path, "xb", opener=archive.private) as file:
        with archive.writing(file, manifest) as writer:
            with snapshots(copies):  # the files go first, to be as near that instant as can be
                for each in files_in(settings.DATA_DIR):
                    with suppress(FileNotFoundError):
                        writer.add_file(each.relative_to(settings.DATA_DIR).as_posix(), each)
            for each in sorted(copies.glob("*.sqlite3")):
                writer.add_file(each.name, each)
                each.unlink()
        file.flush()
        os.fsync(file.fileno())


def _manifest() -> archive.Manifest:
    from shisui.site.pairing import refuse_strangers

    refuse_strangers()  # or the files that a move left would be taken for the data
    if not (applied := applied_migrations()):
        raise InputError("the database is missing or empty; check SHISUI_DATA and SHISUI_DATABASE_URL")
    missing_migrations(applied)  # a newer release may keep things that this one would leave out
    size = size_of_databases()
    for path in files_in(settings.DATA_DIR):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return archive.Manifest(
        format=FORMAT,
        release=release(),
        made_at=timezone.now(),
        migrations=sorted(applied),
        size=size,
    )
