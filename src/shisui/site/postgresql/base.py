"""PostgreSQL, with writers taking turns as they do on SQLite.

So a transaction that reads and then writes is safe on both, with no row locks and no retries, and ids are committed in
their order.
"""

import time
from collections.abc import Callable
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from shisui.engine.errors import InputError
from shisui.site.postgresql.values import DATA_TYPES, Operations, TextDumper

_TAKE_TURN = f"SELECT pg_advisory_xact_lock({0x5E44 << 48})"
_SILENT_SECONDS = 5
_WRITES = ("INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = DATA_TYPES
    ops_class = Operations
    _silent_until = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            if time.monotonic() < self._silent_until:
                raise psycopg.OperationalError("it does not answer")
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError as error:
            if isinstance(error, psycopg.errors.ConnectionTimeout):  # or requests would queue up, each for its wait
                DatabaseWrapper._silent_until = time.monotonic() + _SILENT_SECONDS
            cause = str(error).partition("\n")[0]
            raise psycopg.OperationalError(f"cannot use the database in SHISUI_DATABASE_URL: {cause}") from None
        if connection.info.parameter_status("server_encoding") != "UTF8":
            connection.close()
            raise InputError("the database must be in UTF-8; make it with createdb -T template0 -E UTF8 --locale=C")
        connection.adapters.register_dumper(str, TextDumper)
        return connection

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        if not autocommit:  # a transaction begins
            try:
                with self.wrap_database_errors:
                    self.connection.execute(_TAKE_TURN)
            except BaseException:
                self.close()  # `atomic` has not been entered, so nothing else would end the transaction
                raise

    def _in_turn(self, execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        """A lone statement must wait too, or it could slip between another's read and write."""
        if not self.autocommit or not str(sql).lstrip().startswith(_WRITES):
            return execute(sql, *rest)
        with self.wrap_database_errors, self.connection.transaction():
            self.connection.execute(_TAKE_TURN)
            return execute(sql, *rest)
