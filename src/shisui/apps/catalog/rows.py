"""Plain statements for the crawl's hot path, where `bulk_create` spends more on preparing values than on storing."""

from collections.abc import Sequence
from operator import attrgetter

from django.db import DEFAULT_DB_ALIAS, connections, models

from shisui.apps.catalog.models import Document
from shisui.apps.sources.batches import batched

_MAX_PARAMETERS = 999  # the least that any SQLite allows
_FIELDS = [field for field in Document._meta.concrete_fields if not field.primary_key]
_COLUMNS = ", ".join(f'"{field.column}"' for field in _FIELDS)
_ADAPTED = [(n, field) for n, field in enumerate(_FIELDS) if isinstance(field, models.DateTimeField | models.JSONField)]
_values_of = attrgetter(*(field.attname for field in _FIELDS))


def insert_documents(documents: Sequence[Document]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    rows = [list(_values_of(document)) for document in documents]
    for row in rows:
        for position, field in _ADAPTED:
            if row[position] is not None:
                row[position] = field.get_db_prep_value(row[position], connection, prepared=True)
    returned = insert(Document, _COLUMNS, rows, "RETURNING id")
    for document, (number,) in zip(documents, sorted(returned), strict=True):
        document.pk, document._state.adding, document._state.db = number, False, DEFAULT_DB_ALIAS


def insert(
    model: type[models.Model], columns: str, rows: Sequence[Sequence[object]], ending: str = ""
) -> list[tuple[int]]:
    returned: list[tuple[int]] = []
    width = columns.count(",") + 1
    slots, step = f"({','.join(['%s'] * width)})", _MAX_PARAMETERS // width
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for some in batched(rows, step):
            statement = (
                f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {','.join([slots] * len(some))} {ending}"
            )
            cursor.execute(statement, [value for row in some for value in row])  # type: ignore[misc]
            returned += cursor.fetchall() if cursor.description else []
    return returned
