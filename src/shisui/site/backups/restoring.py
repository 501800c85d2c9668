import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from shisui.engine.errors import InputError
from shisui.site.backups import archive
from shisui.site.backups.contents import RESTORING
from shisui.site.backups.faults import explained, need_room
from shisui.site.data_folder import data_folder, data_path, secret_key
from shisui.site.formats import FORMAT, MAIN_FILE, NewerError, missing_migrations
from shisui.site.startup import start_django


def restore(path: Path) -> archive.Manifest:
    """All of it or none. Call it before Django starts, which would write to the folder. It does not upgrade."""
    with explained(data_path()), archive.reading(path) as reader:
        manifest = reader.manifest
        name = f"this backup, of release {manifest.release!r},"
        if manifest.format > FORMAT:
            raise NewerError(name)
        with _claimed_folder() as folder:
            start_django()
            missing_migrations(manifest.migrations, name)
            if connection.vendor == "postgresql" and connection.introspection.table_names():
                raise InputError("the database in SHISUI_DATABASE_URL has tables; restoring needs an empty one")
            need_room(folder, manifest.size)
            reader.unpack(folder)
            settings.SECRET_KEY = secret_key(folder)  # the backup's, after which an index in OpenSearch is named
            if not (folder / MAIN_FILE).is_file():
                raise InputError("the backup holds no database")
            if connection.vendor == "postgresql":
                _load_postgresql(folder)
    return manifest


@contextmanager
def _claimed_folder() -> Iterator[Path]:
    """A mark keeps other commands out until the end, and so after a restore that was killed."""
    existed, folder = data_path().exists(), data_folder()
    _refuse_unless_empty(folder)
    lock = FileLock(folder / "restore.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"another restore into {folder} is running") from None
    try:
        _refuse_unless_empty(folder)
        try:
            (folder / RESTORING).touch()
            _clear(folder)
            yield folder
        except BaseException:
            _clear(folder)
            (folder / RESTORING).unlink(missing_ok=True)
            raise
        (folder / RESTORING).unlink()
    finally:
        lock.release()
        if not existed and not _contents(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _refuse_unless_empty(folder: Path) -> None:
    if _contents(folder) and not (folder / RESTORING).exists():
        raise InputError(f"{folder} is not empty; move it aside, or name an empty folder in SHISUI_DATA")


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name not in ("lost+found", "restore.lock", RESTORING)]


def _clear(folder: Path) -> None:
    for path in _contents(folder):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _load_postgresql(folder: Path) -> None:
    from shisui.apps.sensors.storage.database import FILE_NAME as READINGS_FILE
    from shisui.site.copying import copy_to_postgresql

    copy_to_postgresql(folder)
    for name in (MAIN_FILE, READINGS_FILE):
        for path in folder.glob(f"{name}*"):
            path.unlink()
