"""All that differs between keeping readings in SQLite and in PostgreSQL. Statements mark parameters with `?`."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from filelock import FileLock

Row = tuple[Any, ...]
Columns = Mapping[str, Any]  # a list, or one value for every row; NaN is stored as NULL
Span = Sequence[int]  # a channel, and a first and last time
_ROWS_A_STATEMENT = 256
_PAGES_FREED_AT_ONCE = 1000
_WAIT_SECONDS = 60
_ALL = 2**53
_LOCK_SPACE = 0x5E45 << 48  # keeps our advisory locks apart from any others
_WHOLE_STORE = _LOCK_SPACE - 1


class Store(Protocol):
    keyed: str  # ends the definition of a table that is read in the order of its key
    channels_at_once: int  # in a transaction

    def run(self, sql: str, *parameters: object) -> list[Row]: ...

    def insert(self, table: str, columns: Columns, conflict: str = "") -> None: ...

    def each(self, spans: Sequence[Span], columns: str, table: str, condition: str, limit: int = _ALL) -> list[Row]:
        """Span by span, its channel's rows in the order of the table's key, with which `columns` must begin.

        The condition may use `span.id`, `span.first` and `span.last`.
        """

    def writing(self) -> AbstractContextManager[object]:
        """Save no model inside it: whoever has the main database's turn may be waiting for this to end."""

    def lock(self, *channels: int) -> None:
        """Keeps other writers off these channels until the transaction ends."""

    def version(self) -> int:
        """Of the format; 0 before the tables are made."""

    def set_version(self, version: int) -> None: ...

    def shrink(self) -> None:
        """Gives up the space of deleted rows."""


class Sqlite:
    keyed = "WITHOUT ROWID"
    channels_at_once = 1000

    def __init__(self, path: Path) -> None:
        self._turnstile = FileLock(path.with_suffix(".lock"))
        self._connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        if self.run("PRAGMA journal_mode") != [("wal",)]:
            with self._turnstile:
                self._connection.executescript(
                    "PRAGMA page_size=8192; PRAGMA auto_vacuum=INCREMENTAL; PRAGMA journal_mode=WAL"
                )
        self._connection.executescript(
            "PRAGMA synchronous=NORMAL; PRAGMA cache_size=-16000; PRAGMA secure_delete=OFF; "
            "PRAGMA wal_autocheckpoint=8000; PRAGMA journal_size_limit=67108864"
        )

    def __del__(self) -> None:
        with suppress(AttributeError, sqlite3.ProgrammingError):  # never opened, or collected on another thread
            self._connection.close()

    def run(self, sql: str, *parameters: object) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def insert(self, table: str, columns: Columns, conflict: str = "") -> None:
        """Many rows a statement, binding only what varies: both cost more than the storing itself."""
        fixed, varying = _split(columns)
        width, lists = len(varying), list(varying.values())
        cells: list[Any] = [None] * (width * len(lists[0]))
        for at, column in enumerate(lists):
            cells[at::width] = column
        # OR FAIL spares a journal for each statement; a fault rolls back the whole transaction anyway.
        head = f"INSERT OR FAIL INTO {table} ({', '.join([*fixed, *varying])}) VALUES "
        row = f"({','.join([*(f'?{at + 1}' for at in range(len(fixed))), *'?' * width])})"
        done, rows = 0, _ROWS_A_STATEMENT
        while rows:  # in only a few sizes, so that the statements stay compiled
            size = rows * width
            if starts := range(done, len(cells) - size + 1, size):
                sql = f"{head}{','.join([row] * rows)} {conflict}"
                self._connection.executemany(sql, ([*fixed.values(), *cells[at : at + size]] for at in starts))
            done, rows = done + len(starts) * size, rows // 16

    def each(self, spans: Sequence[Span], columns: str, table: str, condition: str, limit: int = _ALL) -> list[Row]:
        # CROSS JOIN fixes the order of the loops. ORDER BY would read every row before the limit applied.
        return self.run(
            f"WITH span (id, first, last) AS (VALUES {','.join(['(?,?,?)'] * len(spans))}) "
            f"SELECT {columns} FROM span CROSS JOIN {table} WHERE channel = span.id AND {condition} LIMIT ?",
            *chain.from_iterable(spans),
            limit,
        )

    @contextmanager
    def writing(self) -> Iterator[None]:
        # SQLite has no queue, so an import would take the lock again and again while a push slept.
        # Whoever waits holds the turnstile, and so goes next.
        with self._turnstile.acquire(_WAIT_SECONDS, poll_interval=0.002):
            self.run("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def lock(self, *channels: int) -> None:
        pass  # there is one writer at a time

    def version(self) -> int:
        return int(self.run("PRAGMA user_version")[0][0])

    def set_version(self, version: int) -> None:
        self.run(f"PRAGMA user_version={version}")

    def shrink(self) -> None:
        for _ in range(0, self.run("PRAGMA freelist_count")[0][0], _PAGES_FREED_AT_ONCE):
            with self._turnstile:  # as a script, since `execute` would stop after the first page
                self._connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_FREED_AT_ONCE})")
        self.run("PRAGMA wal_checkpoint(PASSIVE)")


class Postgresql:
    keyed = ""
    channels_at_once = 250  # the server has room for a few thousand locks in all

    def __init__(self, connection: Any) -> None:
        self.connection = connection  # psycopg's

    def run(self, sql: str, *parameters: object) -> list[Row]:
        with self.connection.cursor() as cursor:
            cursor.execute(sql.replace("?", "%s"), parameters)
            return list(cursor.fetchall()) if cursor.description else []

    def insert(self, table: str, columns: Columns, conflict: str = "") -> None:
        fixed, varying = _split(columns)
        if not all(varying.values()):
            return
        types = {name: {int: "bigint", float: "float8"}.get(type(each[0]), "text") for name, each in varying.items()}
        chosen = [f"NULLIF({name}, 'NaN')" if kind == "float8" else name for name, kind in types.items()]
        arrays = ", ".join(f"?::{kind}[]" for kind in types.values())
        self.run(
            f"INSERT INTO {table} ({', '.join([*fixed, *varying])}) SELECT {'?, ' * len(fixed)}{', '.join(chosen)} "
            f"FROM unnest({arrays}) AS given ({', '.join(varying)}) {conflict}",
            *fixed.values(),
            *varying.values(),
        )

    def each(self, spans: Sequence[Span], columns: str, table: str, condition: str, limit: int = _ALL) -> list[Row]:
        return self.run(
            "SELECT found.* FROM unnest(?::bigint[], ?::bigint[], ?::bigint[]) AS span (id, first, last), LATERAL "
            f"(SELECT {columns} FROM {table} WHERE channel = span.id AND {condition} ORDER BY 2 LIMIT ?) found LIMIT ?",
            *map(list, zip(*spans, strict=True)),
            limit,
            limit,
        )

    @contextmanager
    def writing(self) -> Iterator[None]:
        # Inside a larger transaction, locks outlast this block and pile up in no order, so that one writes alone.
        sharing = "_shared" if self.connection.autocommit else ""
        with self.connection.transaction():
            self.run(f"SELECT pg_advisory_xact_lock{sharing}({_WHOLE_STORE})")
            yield

    def lock(self, *channels: int) -> None:
        in_order = [_LOCK_SPACE + channel for channel in sorted(channels)]  # so that two writers cannot deadlock
        self.run("SELECT pg_advisory_xact_lock(id) FROM unnest(?::bigint[]) AS id", in_order)

    def version(self) -> int:
        # Not `to_regclass`, whose cache may not yet know of a table that another process has just made.
        found = self.run(
            "SELECT obj_description(oid, 'pg_class') FROM pg_class "
            "WHERE relname = 'readings' AND relnamespace = current_schema()::regnamespace"
        )
        return int(found[0][0]) if found else 0

    def set_version(self, version: int) -> None:
        self.run(f"COMMENT ON TABLE readings IS '{version}'")

    def shrink(self) -> None:
        if self.connection.autocommit:  # it cannot run in a transaction, and the server's own comes round later
            self.run("VACUUM readings")


def _split(columns: Columns) -> tuple[dict[str, Any], dict[str, Sequence[Any]]]:
    varying: dict[str, Sequence[Any]] = {name: each for name, each in columns.items() if isinstance(each, list)}
    return {name: each for name, each in columns.items() if name not in varying}, varying
