"""Reads on in a table that a vendor's program keeps adding to. Names come from its schema, and values are bound."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

import sqlalchemy as sql

from shisui.engine.errors import InputError
from shisui.engine.federate.connecting import connected
from shisui.engine.federate.databases import located, spelt
from shisui.engine.federate.services import Fault, ServiceError, Setup
from shisui.engine.readings.pulling import remotes

PAGE_ROWS = 10_000
OVERLAP_ROWS = 2000  # asked for again, because a row may be committed after others that sort later
STATEMENT_SECONDS = 60
_SORTS_AS_TIME = re.compile(r"\d{4}[-/.]?\d\d[-/.]?\d\d(?:[ T]?\d\d\b.*|\d{4,9})?")
_REVIVERS: dict[str, Callable[[str], object]] = {
    "int": int,
    "float": float,
    "Decimal": Decimal,
    "str": str,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
}

Row = tuple[Any, ...]


class Mark(NamedTuple):
    """How far a table has been read. JSON-safe."""

    kind: str = ""
    start: str = ""  # the cursor column's value from which to ask next
    seen: str = ""  # digests of the rows from there on that have been given


class Table:
    def __init__(self, connection: sql.Connection, setup: Setup) -> None:
        inspector = sql.inspect(connection)
        schema, name = located(inspector, setup.records)
        self.headings = [each["name"] for each in inspector.get_columns(name, schema)]
        keys = [setup.key_field] if setup.key_field else _row_number(inspector, name, schema)
        key = spelt(keys[0], self.headings) if keys else None
        if key is None:
            raise InputError("name the column that grows with each row, one of: {names}", names=_listed(self.headings))
        columns: list[sql.ColumnClause[Any]] = [sql.column(sql.quoted_name(each, True)) for each in self.headings]
        table = sql.table(sql.quoted_name(name, True), *columns, schema=schema)
        self._connection, self._key, self._at = connection, table.c[key], self.headings.index(key)
        self._rows = sql.select(table).where(self._key.is_not(None))

    def first_rows(self, count: int) -> list[Row]:
        return self._page(self._rows, count)

    def number_of(self, row: Row) -> int:
        """By which a person can find it, or 0."""
        value = row[self._at]
        return value if isinstance(value, int) else 0

    def new_rows(self, mark: Mark) -> Iterator[tuple[list[Row], Mark]]:
        """Each page comes with the mark to save once it is stored."""
        start = _REVIVERS[mark.kind](mark.start) if mark.kind else None
        if start is not None and not self._page(self._rows.where(self._key >= start), 1):
            start, mark = None, Mark()  # it was emptied, and its numbers have begun again
        seen = set(mark.seen.split())
        last: deque[tuple[object, str]] = deque(maxlen=OVERLAP_ROWS)
        for page in self._pages(start):
            digests = [hashlib.blake2b(repr(row).encode(), digest_size=8).hexdigest() for row in page]
            last.extend(zip((row[self._at] for row in page), digests, strict=True))
            if len(last) == OVERLAP_ROWS:
                mark = Mark(type(last[0][0]).__name__, str(last[0][0]))
            if fresh := [row for row, digest in zip(page, digests, strict=True) if digest not in seen]:
                yield fresh, mark._replace(seen=" ".join(digest for _, digest in last))

    def _pages(self, start: object) -> Iterator[list[Row]]:
        page = self._page(self._rows if start is None else self._rows.where(self._key >= start), PAGE_ROWS)
        while len(page) == PAGE_ROWS:
            edge = page[-1][self._at]  # the page may have ended among the rows that share this value
            yield [row for row in page if row[self._at] != edge]
            yield from self._sharing(edge)
            page = self._page(self._rows.where(self._key > edge), PAGE_ROWS)
        yield page

    def _sharing(self, value: object) -> Iterator[list[Row]]:
        query = self._rows.where(self._key == value).execution_options(yield_per=PAGE_ROWS)
        with self._connection.execute(query) as result:
            pages = (list(map(tuple, page)) for page in result.partitions())
            if (first := next(pages, None)) is None:  # as with single-precision numbers, which never equal their text
                raise _unsortable(value)
            yield first
            yield from pages

    def _page(self, query: sql.Select[Any], count: int) -> list[Row]:
        rows = list(map(tuple, self._connection.execute(query.order_by(self._key).limit(count))))
        self._connection.rollback()  # so that no lock or snapshot is held while they are stored
        for row in rows:
            value = row[self._at]
            if type(value).__name__ not in _REVIVERS or (type(value) is str and not _SORTS_AS_TIME.fullmatch(value)):
                raise _unsortable(value)
        return rows


@contextmanager
def opened_table(setup: Setup) -> Iterator[Table]:
    try:
        with connected(setup, STATEMENT_SECONDS) as connection:
            yield Table(connection, setup)
    except ServiceError as error:
        raise _worded(error) from None


def _row_number(inspector: sql.Inspector, name: str, schema: str | None) -> list[str]:
    keys = inspector.get_pk_constraint(name, schema)["constrained_columns"]
    whole = [each["name"] for each in inspector.get_columns(name, schema) if isinstance(each["type"], sql.Integer)]
    return keys if len(keys) == 1 and keys[0] in whole else []


def _listed(names: list[str]) -> str:
    return ", ".join(names)[:400]


def _unsortable(value: object) -> InputError:
    return InputError(
        "the growing column holds {value}, which does not sort by time: choose a row number or a true time",
        value=str(value)[:40],
    )


def _worded(error: ServiceError) -> InputError:
    detail = error.detail[:400]
    return {
        Fault.UNREACHABLE: remotes.unreachable(),
        Fault.DENIED: remotes.denied(),
        Fault.TIMED_OUT: InputError("the database did not answer in time: the growing column may need an index"),
        Fault.NO_DRIVER: InputError("the driver is missing: run {command} on the server, then restart", command=detail),
        Fault.NO_DATABASE: InputError("there is no such database, or the file cannot be read as one"),
        Fault.NO_TABLE: InputError("the connection works, so name one of its tables: {names}", names=detail),
        Fault.OWN_DATABASE: InputError("Shisui's own data folder cannot be a source"),
    }.get(error.fault, InputError("the server answered with error {code}", code=detail))
