"""Columns that hold whatever SQLite's hold, so that no value is stored by one database and refused by the other."""

import json
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown

_WIDENED = {"IntegerField": "BigIntegerField", "PositiveIntegerField": "PositiveBigIntegerField"}
DATA_TYPES = {
    **base.DatabaseWrapper.data_types,
    **dict.fromkeys(_WIDENED, "bigint"),
    "CharField": "varchar",  # of any length: masking or folding may lengthen what a form has accepted
    "JSONField": "text",  # jsonb would sort the keys, and refuse NUL
}


class Operations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)

    def integer_field_range(self, internal_type: str) -> Any:
        return super().integer_field_range(_WIDENED.get(internal_type, internal_type))


class TextDumper(StrDumperUnknown):
    """No column can hold NUL. Were it left out instead, a name with one in it would match the name without."""

    def dump(self, obj: str) -> Buffer | None:
        return obj.replace("\0", "\ufffd").encode()
