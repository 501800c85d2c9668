from typing import Any

from django.db.models import Model
from django.db.models.expressions import RawSQL

from shisui.apps.sources.models import Source, Visibility


def ids_where(model: type[Model], column: str, value: Any) -> RawSQL:
    """For `__in`. Django takes longer to turn a queryset into a subquery than the database takes to run it."""
    return RawSQL(f"SELECT id FROM {model._meta.db_table} WHERE {column} = %s", [value])


def sources_that_are(visibility: Visibility) -> RawSQL:
    return ids_where(Source, "visibility", visibility.value)
