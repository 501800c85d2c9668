"""The lists of records in JSON and XML, as tables."""

import re
from typing import Any

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.tables import Grid
from shisui.engine.tables.json_rows import MAX_DEPTH, parse_json, record_lists, too_deep
from shisui.engine.tables.xml_tree import xml_tree

_COLUMN_NAMES = ("columns", "components", "fields", "header", "headers")
_AROUND = (words.TIME, words.QUANTITY_NAME, words.DEVICE_NAME, words.UNIT_NAME)
_DATED = re.compile(r"\d{4}[-/]\d\d?[-/]\d|1\d{9}(?:\d{3})?$")


def json_grids(content: bytes) -> list[Grid]:
    if (data := parse_json(content, lines=True)) is None:
        raise InputError("The JSON is damaged or was cut short.")
    return _grids(_as_records(data, 0))


def xml_grids(text: str, path: str) -> list[Grid]:
    return _grids(xml_tree(text, path))


def _grids(data: Any) -> list[Grid]:
    names = _field_names(data)
    grids = []
    for path, rows, own in record_lists([data] if isinstance(data, dict) else data):
        kept = [index for index, name in enumerate(rows[0]) if index < own or any(w.search(name) for w in _AROUND)]
        rows = [[row[index] for index in kept] for row in rows]
        rows[0] = [names.get(name, name) for name in rows[0]]
        grids.append(Grid(path or "/", rows, headed=True, first_line=0))
    return grids


def _field_names(data: Any) -> dict[str, str]:
    """Two formats number their columns and name them elsewhere: Campbell's CSIXML, and ThingSpeak."""
    match data:
        case {"csixml": {"head": {"fields": {"field": list() | dict() as fields}}}}:
            return {
                f"v{number}": f"{field['@name']} ({field.get('@units', '')})".removesuffix(" ()")
                for number, field in enumerate(fields if isinstance(fields, list) else [fields], 1)
                if isinstance(field, dict) and "@name" in field
            }
        case {"channel": dict() as channel}:
            return {
                key: name for key, name in channel.items() if re.fullmatch(r"field\d", key) and isinstance(name, str)
            }
    return {}


def _as_records(value: Any, depth: int, names: list[str] | None = None) -> Any:
    """Rewrite the other ways of giving a series as lists of objects."""
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, list):
        if value and all(map(_is_plain_list, value)):
            headings = names or [f"column {number}" for number in range(1, max(map(len, value)) + 1)]
            if not names and not any(re.match(r"[-\d]", str(cell)) for cell in value[0]):
                headings, value = list(map(str, value[0])), value[1:]
            return [dict(zip(headings, row, strict=False)) for row in value]
        return [_as_records(item, depth + 1) for item in value]
    if not isinstance(value, dict) or not any(isinstance(v, list | dict) or _DATED.match(k) for k, v in value.items()):
        return value
    if records := _by_time(value) or _by_name(value):
        return records
    names = next((value[key] for key in _COLUMN_NAMES if _is_plain_list(value.get(key))), None)
    if not names and (records := _by_column(value)):
        return {key: item for key, item in value.items() if key not in records[0]} | {"rows": records}
    return {key: _as_records(item, depth + 1, names and list(map(str, names))) for key, item in value.items()}


def _is_plain_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _by_time(value: dict[str, Any]) -> list[dict[str, Any]]:
    """{"2024-03-05 08:00": {"temperature": 21}}"""
    if not all(map(_DATED.match, value)):
        return []
    return [{"time": key} | (item if isinstance(item, dict) else {"value": item}) for key, item in value.items()]


def _by_name(value: dict[str, Any]) -> list[dict[str, Any]]:
    """ThingsBoard's {"temperature": [{"ts": 1709596800000, "value": 21}]}"""
    records = []
    for name, points in value.items():
        for point in points if isinstance(points, list) else [None]:
            if not isinstance(point, dict) or point.keys() != {"ts", "value"}:
                return []
            records.append({"ts": point["ts"], name: point["value"]})
    return records


def _by_column(value: dict[str, Any]) -> list[dict[str, Any]]:
    """{"time": [...], "temperature": [...]}"""
    lists = {key: item for key, item in value.items() if item and _is_plain_list(item)}
    if len(lists) < 2 or len(set(map(len, lists.values()))) > 1 or not any(map(words.TIME.search, lists)):
        return []
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
