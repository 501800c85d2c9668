"""Copies every table between the configured PostgreSQL and a folder of SQLite files, streaming the rows.

The tables are made as the source's own migrations left them, so a copy can be taken before an upgrade.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from shisui.apps.sensors.storage import database as readings
from shisui.apps.sensors.storage.dialects import Postgresql, Sqlite
from shisui.engine.errors import InputError
from shisui.site import databases, pairing
from shisui.site.copying_rows import Table, receive, send
from shisui.site.formats import missing_migrations

Counts = dict[str, int]
Report = Callable[[str], object]
_EMBEDDED = "embedded"


def copy_to_postgresql(folder: Path, report: Report = lambda table: None) -> Counts:
    """Into an empty database, which then belongs to the data folder. It is one transaction: all of it or nothing."""
    with ExitStack() as stack:
        embedded = stack.enter_context(_embedded(folder))
        models = _models_of(embedded)
        with connection.schema_editor() as editor:  # which makes indexes and foreign keys last, as is quickest
            target = connection.connection
            target.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            if connection.introspection.table_names():
                raise InputError("the database in SHISUI_DATABASE_URL is not empty; make a new one with createdb")
            for model in models:
                editor.create_model(model)
            tables = [(embedded.connection, name) for name in _copied(models)]
            if (folder / readings.FILE_NAME).exists():
                file = stack.enter_context(closing(sqlite3.connect(folder / readings.FILE_NAME)))
                tables += [(file, name) for name in _prepare_readings(Postgresql(target), file)]
            counts = {}
            for source, name in tables:
                report(name)
                counts[name] = send(Table(name, source, target))
            report("indexes")
            for statement in [*editor.deferred_sql, "ANALYZE"]:
                editor.execute(statement, None)
            editor.deferred_sql.clear()
            pairing.pair()
    return counts


def copy_from_postgresql(folder: Path, report: Report = lambda table: None) -> Counts:
    """One moment's state, into new files. Writers do not wait for it."""
    with ExitStack() as stack:
        models = _models_of(connection)
        embedded = stack.enter_context(_embedded(folder))
        with embedded.schema_editor() as editor:
            source = stack.enter_context(_snapshot())
            for model in models:
                editor.create_model(model)
            counts = {}
            for name in _copied(models):
                report(name)
                counts[name] = receive(Table(name, embedded.connection, source))
        if Postgresql(source).version():
            store = Sqlite(folder / readings.FILE_NAME)
            readings.prepare(store)
            del store
            with closing(sqlite3.connect(folder / readings.FILE_NAME)) as file, file:
                for name in _tables_in(file):
                    report(name)
                    counts[name] = receive(Table(name, file, source))
    return counts


@contextmanager
def _embedded(folder: Path) -> Iterator[BaseDatabaseWrapper]:
    handler = ConnectionHandler({"default": {}, _EMBEDDED: databases.sqlite(folder)})
    embedded = connections[_EMBEDDED] = handler[_EMBEDDED]  # where `atomic` looks for it
    try:
        yield embedded
    finally:
        embedded.close()
        del connections[_EMBEDDED]


@contextmanager
def _snapshot() -> Iterator[Any]:
    """On a connection of its own, since a transaction of Django's would hold the writers' turn."""
    with closing(connection.get_new_connection(connection.get_connection_params())) as source:
        source.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        source.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield source


def _models_of(source: BaseDatabaseWrapper) -> list[Any]:
    loader = MigrationLoader(source)
    if not (applied := list(loader.applied_migrations)):
        raise InputError("there is no installation to copy")
    missing_migrations(applied)
    return [*loader.project_state(applied).apps.get_models(), MigrationRecorder.Migration]


def _copied(models: list[Any]) -> list[str]:
    links = [field.remote_field.through for model in models for field in model._meta.local_many_to_many]
    return sorted({model._meta.db_table for model in [*models, *links] if model._meta.app_label != "site"})


def _prepare_readings(target: Postgresql, file: sqlite3.Connection) -> list[str]:
    readings.refuse_newer(file.execute("PRAGMA user_version").fetchone()[0])
    readings.prepare(target)
    return _tables_in(file)


def _tables_in(file: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
    return [name for (name,) in file.execute(query)]
