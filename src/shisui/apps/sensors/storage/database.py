"""The tables of readings: in the main database if that is PostgreSQL, and else in a SQLite file of their own."""

import os
import threading
from collections.abc import Collection

from django.conf import settings
from django.db import connection

from shisui.apps.sensors.storage.dialects import Postgresql, Sqlite, Store
from shisui.engine.errors import InputError

FILE_NAME = "readings.sqlite3"
FORMAT = 1
HOUR = 3_600_000
END_OF_TIME = 2**53
_NO_CHANNEL = 0
_TABLES = (
    # `value` is NULL where the formula refused. `raw` is NULL where it equals the value, or `text` is not a number.
    """CREATE TABLE readings (channel bigint, time bigint, value double precision, raw double precision, text text,
        binding bigint NOT NULL, flags smallint NOT NULL, PRIMARY KEY (channel, time)) {keyed}""",
    # Of the readings that are not hidden. A sealed hour has lost its readings to retention, and never changes again.
    """CREATE TABLE reading_hours (channel bigint, time bigint, count integer NOT NULL, total double precision,
        low double precision, high double precision, marked integer NOT NULL, sealed smallint NOT NULL DEFAULT 0,
        PRIMARY KEY (channel, time)) {keyed}""",
    """CREATE TABLE reading_exclusions (channel bigint, since bigint, until bigint,
        PRIMARY KEY (channel, since)) {keyed}""",
    "CREATE TABLE reading_changes (channel bigint PRIMARY KEY, mark bigint NOT NULL) {keyed}",
    "CREATE INDEX reading_changes_by_mark ON reading_changes (mark)",
)
_opened = threading.local()


def store() -> Store:
    """This thread's."""
    if connection.vendor == "postgresql":
        connection.close_if_health_check_failed()
        connection.ensure_connection()
        place = connection.connection
    else:
        place = (os.getpid(), settings.DATA_DIR)
    if getattr(_opened, "place", None) != place:
        db = Postgresql(place) if connection.vendor == "postgresql" else Sqlite(settings.DATA_DIR / FILE_NAME)
        prepare(db)
        if connection.vendor == "postgresql" and connection.in_atomic_block:
            return db  # not remembered, since new tables may yet be rolled back
        _opened.place, _opened.store = place, db
    opened: Store = _opened.store
    return opened


def note_changes(db: Store, channels: Collection[int]) -> None:
    """The last act of a transaction. The lock is held until it commits, so marks appear in their order."""
    if channels:
        db.lock(_NO_CHANNEL)
        [(mark,)] = db.run("SELECT coalesce(max(mark), 0) + 1 FROM reading_changes")
        changes = {"mark": mark, "channel": list(channels)}
        db.insert("reading_changes", changes, "ON CONFLICT (channel) DO UPDATE SET mark = excluded.mark")


def prepare(db: Store) -> None:
    if not db.version():
        with db.writing():
            db.lock(_NO_CHANNEL)
            if not db.version():
                for statement in _TABLES:
                    db.run(statement.format(keyed=db.keyed))
                db.set_version(FORMAT)
    refuse_newer(db.version())


def refuse_newer(version: int) -> None:
    if version > FORMAT:
        raise InputError("the sensor readings were stored by a newer Shisui; upgrade this one")
