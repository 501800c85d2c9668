"""From the embedded database to PostgreSQL. The data folder stays in use, with its index and its other files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings

from shisui.engine.errors import InputError
from shisui.site.copying import Counts, Report, copy_to_postgresql
from shisui.site.data_folder import setup_lock
from shisui.site.formats import MAIN_FILE
from shisui.site.pairing import pairing_file


def move(report: Report) -> Counts:
    folder = settings.DATA_DIR
    if not settings.DATABASE_URL:
        raise InputError("set SHISUI_DATABASE_URL to the empty PostgreSQL database that is to take the data")
    if not (folder / MAIN_FILE).exists():
        raise InputError(f"{folder} holds no embedded installation; set SHISUI_DATA")
    with setup_lock(folder):  # which every command waits for as it starts
        if pairing_file().exists():
            raise InputError(
                f"{folder} has been moved already. To move its SQLite files again, "
                f"without anything stored since, delete {pairing_file()}"
            )
        _refuse_if_open(folder / MAIN_FILE)
        return copy_to_postgresql(folder, report)


def _refuse_if_open(path: Path) -> None:
    """In WAL mode this lock is refused while any other connection is open, even an idle one."""
    with closing(sqlite3.connect(path, timeout=1)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise InputError("the installation is in use; stop the site, its workers and other commands") from None
