"""Searches and reads one table of an outside database. Names come from its schema, and values are always bound."""

from collections.abc import Iterator
from functools import reduce
from operator import add
from typing import Any

import sqlalchemy as sql

from shisui.engine.federate.cleaning import MAX_TEXT_CHARACTERS
from shisui.engine.federate.connecting import connected
from shisui.engine.federate.services import MAX_RESULTS, Entry, Fault, Question, ServiceError, Setup, no_such_field
from shisui.engine.tables.cells import cell_text

MAX_TERMS = 8
MAX_SPELLINGS = 6
MAX_SYNCED_CHARACTERS = 200_000
SYNC_STATEMENT_SECONDS = 60
_BATCH = 200
_TITLE_WEIGHT = 2

_Column = sql.ColumnElement[Any]


def search_table(setup: Setup, question: Question, seconds: float) -> list[Entry]:
    """Rows with every phrase and more than half of the words, those with words in the title first."""
    with connected(setup, seconds) as connection:
        table = _Table(connection, setup)
        phrases = [(phrase,) for phrase in question.phrases[:MAX_TERMS]]
        terms = [spellings[:MAX_SPELLINGS] for spellings in question.terms[:MAX_TERMS]] or phrases
        if not terms:
            return []
        searched = [column for column in (table.title, table.text) if column is not None]
        matches = _count(searched, terms)
        newest = [] if table.date is None else [table.date.is_(None), table.date.desc()]
        query = (
            table.select(MAX_TEXT_CHARACTERS)
            .where(matches > len(terms) // 2, *(_holds(searched, phrase) for phrase in phrases))
            .order_by((matches + _TITLE_WEIGHT * _count(searched[:1], terms)).desc(), *newest)
        )
        return [Entry(*map(cell_text, row)) for row in connection.execute(query.limit(MAX_RESULTS))]


def read_table(setup: Setup) -> Iterator[list[Entry]]:
    """Every row, in batches. No lock or snapshot is held between two of them."""
    with connected(setup, SYNC_STATEMENT_SECONDS) as connection:
        table = _Table(connection, setup)
        key = _checked_key(connection, table)
        query = table.select(MAX_SYNCED_CHARACTERS).order_by(key).limit(_BATCH)
        rows = connection.execute(query).all()
        while rows:
            connection.rollback()
            yield [Entry(*map(cell_text, row)) for row in rows]
            rows = connection.execute(query.where(key > rows[-1][-1])).all()


def _checked_key(connection: sql.Connection, table: "_Table") -> _Column:
    if table.key is not None:
        counts = sql.select(sql.func.count(), sql.func.count(table.key.distinct())).select_from(table.table)
        rows, keys = connection.execute(counts).one()
        if rows == keys:
            return table.key
    raise ServiceError(Fault.BAD_KEY)


class _Table:
    def __init__(self, connection: sql.Connection, setup: Setup) -> None:
        inspector = sql.inspect(connection)
        schema, name = located(inspector, setup.records)
        self._names = [column["name"] for column in inspector.get_columns(name, schema)]
        columns: list[sql.ColumnClause[Any]] = [sql.column(sql.quoted_name(each, True)) for each in self._names]
        self.table = sql.table(sql.quoted_name(name, True), *columns, schema=schema)
        if not setup.title_field:
            raise no_such_field("", self._names)
        named = (setup.title_field, setup.text_field, setup.link_field, setup.date_field, setup.key_field)
        self.title, self.text, self.link, self.date, self.key = map(self._column, named)

    def _column(self, typed: str) -> _Column | None:
        if not typed:
            return None
        if name := spelt(typed, self._names):
            return self.table.c[name]
        raise no_such_field(typed, self._names)

    def select(self, characters: int) -> sql.Select[Any]:
        """In the order of an entry's fields."""
        texts = (
            sql.null() if column is None else sql.func.substr(sql.cast(column, sql.Text), 1, characters)
            for column in (self.title, self.text, self.link, self.date)
        )
        return sql.select(*texts, sql.null() if self.key is None else self.key).select_from(self.table)


def located(inspector: sql.Inspector, typed: str) -> tuple[str | None, str]:
    prefix, _, rest = typed.partition(".")
    schema = spelt(prefix, inspector.get_schema_names()) if rest else None
    names = [*inspector.get_table_names(schema), *inspector.get_view_names(schema)]
    if name := spelt(rest if schema else typed, names):
        return schema, name
    raise ServiceError(Fault.NO_TABLE, ", ".join(sorted(names)))


def spelt(typed: str, names: list[str]) -> str | None:
    return typed if typed in names else next((name for name in names if name.lower() == typed.lower()), None)


def _holds(columns: list[_Column], spellings: tuple[str, ...]) -> _Column:
    texts = [sql.cast(column, sql.Text) for column in columns]
    return sql.or_(*(text.icontains(spelling, autoescape=True) for text in texts for spelling in spellings))


def _count(columns: list[_Column], terms: list[Any]) -> _Column:
    return reduce(add, (sql.case((_holds(columns, spellings), 1), else_=0) for spellings in terms))
