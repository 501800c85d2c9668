"""Copies of the databases as SQLite files, all of one instant.

Were the readings older than the main database, a source's cursor would skip what they lack. Were they newer, some
would belong to channels that do not exist, whose numbers would later be given to others.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from shisui.apps.sensors.storage.database import FILE_NAME as READINGS_FILE
from shisui.site.backups.contents import databases_in
from shisui.site.formats import MAIN_FILE

_WAIT_SECONDS = 60


@contextmanager
def snapshots(into: Path) -> Iterator[None]:
    """They are of the instant of entering, and are in the folder on leaving."""
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            from shisui.site.copying import copy_from_postgresql

            copy_from_postgresql(into)
            others = [path for path in databases_in(settings.DATA_DIR) if path.name not in (MAIN_FILE, READINGS_FILE)]
            readers = {path: stack.enter_context(_pinned(path)) for path in others}
        else:
            with closing(_connect(settings.DATA_DIR / MAIN_FILE)) as main:
                main.execute("BEGIN IMMEDIATE")  # holds it still for the moment that the others take
                readers = {path: stack.enter_context(_pinned(path)) for path in databases_in(settings.DATA_DIR)}
        yield
        for path, reader in readers.items():
            _copy(reader, into / path.name)


def size_of_databases() -> int:
    """As SQLite files, roughly: PostgreSQL takes more room for the same rows."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database()) / 2")
            return int(cursor.fetchone()[0])
    return sum(path.stat().st_size for path in databases_in(settings.DATA_DIR))


@contextmanager
def _pinned(path: Path) -> Iterator[sqlite3.Connection]:
    """Goes on seeing the database as it is now, while others write."""
    with closing(_connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield reader


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=rw", _WAIT_SECONDS, isolation_level=None, uri=True)


def _copy(reader: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")  # it is only read back and removed
        reader.backup(copy)
