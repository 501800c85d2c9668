from typing import Any

from django.db.models import Func


class Indexable(Func):
    """Stands for a text of any length in a unique constraint. PostgreSQL indexes no more than 2,700 bytes."""

    function = "MD5"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="%(expressions)s", **extra)
