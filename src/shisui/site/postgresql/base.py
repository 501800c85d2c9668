"""PostgreSQL, with writers taking turns as they do on SQLite.

So a transaction that reads and then writes is safe on both, with no row locks and no retries.
"""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.backends.postgresql import base

_TURN = 0x5E44 << 48  # an advisory lock
_WRITES = ("INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        if not autocommit:  # a transaction begins
            try:
                with self.wrap_database_errors:
                    self.connection.execute(f"SELECT pg_advisory_xact_lock({_TURN})")
            except BaseException:
                self.close()  # `atomic` has not been entered, so nothing else would end the transaction
                raise

    def _in_turn(self, execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        if self.in_atomic_block or not str(sql).lstrip().startswith(_WRITES):
            return execute(sql, *rest)
        with transaction.atomic(self.alias):
            return execute(sql, *rest)
