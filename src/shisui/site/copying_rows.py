"""One table's rows, and the next id that it will give, from SQLite to PostgreSQL or back."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from shisui.engine.errors import InputError

# Spelt exactly as Django spells them for SQLite, which compares them as text. PostgreSQL reads these spellings too.
_AS_IN_SQLITE = {
    "timestamptz": "replace(to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')",
    "date": "to_char({}, 'YYYY-MM-DD')",
    "uuid": "replace({}::text, '-', '')",
    "bool": "{}::int::text",
    "inet": "host({})",
}
_ALIKE = ("int2", "int4", "int8", "float8", "bytea")


@dataclass
class Table:
    name: str
    sqlite: sqlite3.Connection
    postgresql: Any  # psycopg's connection

    def types(self) -> dict[str, str]:
        """By quoted column name."""
        query = (
            "SELECT attname, typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid "
            "WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"
        )
        return {f'"{column}"': kind for column, kind in self.postgresql.execute(query, [f'"{self.name}"'])}

    def sequence(self) -> str | None:
        query = "SELECT pg_get_serial_sequence(%s, 'id')"
        return self.postgresql.execute(query, [f'"{self.name}"']).fetchone()[0] if '"id"' in self.types() else None

    def verified_count(self) -> int:
        query = f'SELECT count(*) FROM "{self.name}"'
        here, there = (int(side.execute(query).fetchone()[0]) for side in (self.sqlite, self.postgresql))
        if here != there:
            raise InputError(f"{self.name} has {here} rows in SQLite and {there} in PostgreSQL")
        return here


def send(table: Table) -> int:
    import psycopg

    columns = ", ".join(table.types())
    try:
        with table.postgresql.cursor().copy(f'COPY "{table.name}" ({columns}) FROM STDIN (FREEZE)') as copy:
            for row in table.sqlite.execute(f'SELECT {columns} FROM "{table.name}"'):
                copy.write_row(row)
    except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.ProgramLimitExceeded) as error:
        raise InputError(f"PostgreSQL refused a row of {table.name}: {error.diag.message_primary}") from error
    if sequence := table.sequence():
        for (last,) in table.sqlite.execute("SELECT seq FROM sqlite_sequence WHERE name = ? AND seq", [table.name]):
            table.postgresql.execute("SELECT setval(%s, %s)", [sequence, last])
    return table.verified_count()


def receive(table: Table) -> int:
    types = table.types()
    values = (
        name if kind in _ALIKE else _AS_IN_SQLITE.get(kind, "{}::text").format(name) for name, kind in types.items()
    )
    query = f'COPY (SELECT {", ".join(values)} FROM "{table.name}") TO STDOUT (FORMAT BINARY)'
    with table.postgresql.cursor().copy(query) as copy:
        copy.set_types([kind if kind in _ALIKE else "text" for kind in types.values()])
        insert = f'INSERT INTO "{table.name}" ({", ".join(types)}) VALUES ({", ".join("?" * len(types))})'
        table.sqlite.executemany(insert, copy.rows())
    if sequence := table.sequence():
        for (last,) in table.postgresql.execute(f"SELECT last_value FROM {sequence} WHERE is_called"):
            table.sqlite.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table.name])
            table.sqlite.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table.name, last])
    return table.verified_count()
