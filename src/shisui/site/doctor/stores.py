"""The main database and the readings."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from shisui.apps.sensors.storage import database as readings_database
from shisui.apps.sensors.storage.dialects import Postgresql
from shisui.site.backups.contents import UPGRADE_BACKUPS, UPGRADING
from shisui.site.doctor.findings import RESTORE, Finding, fault, ok
from shisui.site.formats import MAIN_FILE, NewerError, applied_migrations, missing_migrations


def database(*, deep: bool) -> Iterator[Finding]:
    from shisui.site.pairing import refuse_strangers

    if connection.vendor == "postgresql":
        try:
            connection.ensure_connection()
        except Error as error:
            cause = str(error).strip().split("\n")[0].rpartition("failed: ")[2]
            yield fault(f"PostgreSQL cannot be used: {cause}", "start it, or correct SHISUI_DATABASE_URL")
            return
    refuse_strangers()
    if connection.vendor == "sqlite" and (damage := _damage(settings.DATA_DIR / MAIN_FILE, deep=deep)):
        yield fault(damage, RESTORE)
    else:
        yield _migrations()


def readings(*, deep: bool) -> Iterator[Finding]:
    from shisui.apps.sensors.models import DataSource

    path = settings.DATA_DIR / readings_database.FILE_NAME
    if connection.vendor == "postgresql":
        version = Postgresql(connection.connection).version()
    elif not path.exists():
        version = 0
    elif damage := _damage(path, deep=deep):
        yield fault(damage, RESTORE)
        return
    else:
        with closing(_opened(path)) as file:
            [(version,)] = file.execute("PRAGMA user_version")
    if version > readings_database.FORMAT:
        raise NewerError("the store of sensor readings")
    if not version and DataSource.objects.filter(imports__added__gt=0).exists():
        yield fault("readings were imported, and their tables are gone", RESTORE)
    else:
        yield ok("they can be read" if version else "none have been stored")


def _migrations() -> Finding:
    if not (applied := applied_migrations()):
        return fault("it has no tables", "check SHISUI_DATA and SHISUI_DATABASE_URL; shisui serve sets up a new one")
    if not (missing := missing_migrations(applied)):
        return ok(f"{connection.display_name}, up to date")
    if (mark := settings.DATA_DIR / UPGRADING).exists():
        backup = mark.parent / UPGRADE_BACKUPS / mark.read_text()
        return fault("an upgrade is running, or has failed", f"shisui serve tries again; {backup} is from before it")
    return fault(f"migrations to apply: {len(missing)}", "stop Shisui and run shisui serve, which backs up first")


def _damage(path: Path, *, deep: bool) -> str:
    """A quick look reads the start of each table. A file that was cut short fails on opening."""
    if not path.exists():
        return f"{path} is missing"
    try:
        with closing(_opened(path)) as file:
            for (table,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                file.execute(f'SELECT 1 FROM "{table}" LIMIT 1').fetchall()
            if deep and file.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return f"{path} is damaged"
            if deep and (orphan := file.execute("PRAGMA foreign_key_check").fetchone()):
                return f"{path} has rows in {orphan[0]} that belong to none in {orphan[2]}"
    except sqlite3.OperationalError:  # locked, or not ours to open
        raise
    except sqlite3.DatabaseError as error:
        return f"{path} is damaged: {error}"
    return ""


def _opened(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)  # read-only would leave its -wal file behind
