"""The list of records in a JSON or JSONP reply, as a sheet."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from shisui.engine.errors import InputError
from shisui.engine.tables.cells import cell_text
from shisui.engine.tables.limits import check_cells, check_size, check_text
from shisui.engine.tables.sheet import Sheet
from shisui.engine.text.decoding import decode_file

MAX_DEPTH = 32

_Path = tuple[str, ...]
_Fields = dict[str, str]
_Found = tuple[list[dict[str, Any]], tuple[_Fields, ...]]  # records, and the fields around them, nearest first

# What may stand before the data: `callback(`, `/**/ callback && callback(` or `var rows =`.
_START = re.compile(r"\s*+(?:/\*\*/)?[\w$.&\s]{0,200}?(?:[(=]\s*+)?(?=[\[{])", re.A)
_NEXT_VALUE = re.compile(r"[\s,]*+(?=[\[{])")
_OPENING = re.compile(rb"[^<\[{]{0,500}[\[{]")


def json_sheet(content: bytes, path: str = "") -> Sheet | None:
    """Keys, then a row for each record of the main list, or of the list at a path such as `data.markets.items`.

    Nested keys are joined with dots. None if this is not JSON; a sheet with no rows if it holds no records.
    """
    if (data := parse_json(content)) is None:
        return None
    lists: dict[_Path, list[_Found]] = defaultdict(list)
    steps = tuple(re.findall(r"[^.\[\]$*]+", path))
    for place, found in _follow(data, steps, ()) if steps else _lists(data, (), ()):
        lists[place].append(found)
    if steps and not lists:
        raise InputError("The reply has no list of records at “{path}”.", path=path)
    main = max(lists, key=lambda place: _weight(lists[place]), default=())
    return Sheet(_rows(lists[main]))


def record_lists(data: object) -> Iterator[tuple[str, list[list[str]], int]]:
    """Each list's path and rows, and how many of the columns are its own: the rest are from the objects around it."""
    lists: dict[_Path, list[_Found]] = defaultdict(list)
    for place, found in _lists(data, (), ()):
        lists[place].append(found)
    for place, groups in lists.items():
        own = {key for records, _ in groups for record in records for key in _fields(record)}
        yield "/".join(step for step in place if step != "*"), _rows(groups), len(own)


def parse_json(content: bytes, *, lines: bool = False) -> object:
    """None if this is not JSON. With `lines`, several values one after another are read as a list."""
    if not _OPENING.match(content):  # spares web pages the decoding
        return None
    check_size(content)
    try:
        text = decode_file(content)
        if not (start := _START.match(text)):
            return None
        check_cells(text.count(",") + 3 * (text.count("[") + text.count("{")))  # by the memory that each takes
        # Numbers stay as they are written, however long.
        decoder = json.JSONDecoder(parse_int=str, parse_float=_decimal, parse_constant=lambda _: None, strict=False)
        data, end = decoder.raw_decode(text, start.end())
        if lines and _NEXT_VALUE.match(text, end):
            data = [data]
            while gap := _NEXT_VALUE.match(text, end):
                value, end = decoder.raw_decode(text, gap.end())
                data.append(value)
    except InputError:
        raise
    except ValueError:
        return None
    except RecursionError as error:
        raise too_deep() from error
    return None if text[end:].strip("); \t\n") else data


def _decimal(text: str) -> str:
    return cell_text(float(text)) if len(text) > 15 or "e" in text.lower() else text


def too_deep() -> InputError:
    return InputError("The JSON nests more than {limit} levels deep.", limit=MAX_DEPTH)


def _lists(value: object, place: _Path, around: tuple[_Fields, ...]) -> Iterator[tuple[_Path, _Found]]:
    """Every list of objects. The lists of sibling objects share a place, and so count as one."""
    if len(place) > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, list):
        if records := [item for item in value if isinstance(item, dict)]:
            yield place, (records, around)
        for item in value:
            yield from _lists(item, (*place, "*"), around)
    elif isinstance(value, dict) and (inner := [key for key, item in value.items() if isinstance(item, list | dict)]):
        around = (_fields(value), *around)
        for key in inner:
            yield from _lists(value[key], (*place, key), around)


def _follow(value: object, steps: _Path, around: tuple[_Fields, ...]) -> Iterator[tuple[_Path, _Found]]:
    if not steps:
        items = [value] if isinstance(value, dict) else value
        if isinstance(items, list) and (not items or any(isinstance(item, dict) for item in items)):
            yield (), ([item for item in items if isinstance(item, dict)], around)
    elif isinstance(value, dict) and steps[0] in value:
        inner = value[steps[0]]
        others = {key: item for key, item in value.items() if key != steps[0]}
        yield from _follow([] if inner is None else inner, steps[1:], (_fields(others), *around))
    elif isinstance(value, list) and steps[0].isdecimal():
        for item in value[int(steps[0][:9]) :][:1]:
            yield from _follow(item, steps[1:], around)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict):
                yield from _follow(item, steps, around)


def _fields(record: dict[str, Any], prefix: str = "", depth: int = 0) -> _Fields:
    if depth > MAX_DEPTH:
        raise too_deep()
    fields: _Fields = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= _fields(value, f"{prefix}{key}.", depth + 1)
        elif not isinstance(value, list):
            fields[_storable(prefix + key)] = _storable(cell_text(value))
        elif value and all(isinstance(item, str) for item in value):
            fields[_storable(prefix + key)] = _storable("、".join(value))
    return fields


def _storable(text: str) -> str:
    """JSON can spell NUL. Were it dropped, 1 and 2 around it would read as 12."""
    return text.replace("\0", "\ufffd")


def _weight(found: list[_Found]) -> int:
    """Squaring favours a few full records over a long menu of names and codes."""
    return sum(len(_fields(record)) ** 2 for records, _ in found for record in records)


def _rows(found: list[_Found]) -> list[list[str]]:
    groups = [([_fields(record) for record in records], around) for records, around in found if records]
    own = dict.fromkeys(key for records, _ in groups for record in records for key in record)
    count = sum(len(records) for records, _ in groups)
    check_cells(sum(len(fields) for _, around in groups for fields in around))
    contexts = [_context(around, own) for _, around in groups]
    header = list(own | dict.fromkeys(key for context in contexts for key in context))
    check_cells(len(header) * count)
    check_text(
        sum(len(each[0]) * sum(map(len, context.values())) for each, context in zip(groups, contexts, strict=True))
    )
    rows = [
        [record.get(key) or context.get(key, "") for key in header]
        for (records, _), context in zip(groups, contexts, strict=True)
        for record in records
    ]
    return [header, *rows] if rows else []


def _context(around: tuple[_Fields, ...], own: dict[str, None]) -> _Fields:
    """A key that is taken gets `parent.` before it: a market's `name` must not pass for a product's."""
    context: _Fields = {}
    nearer: _Fields = {}
    for fields in around:
        for key, text in fields.items():
            # An object's flattened fields repeat those of the nearer objects inside it.
            if nearer.get(key.partition(".")[2]) != text:
                while key in own or key in context:
                    key = f"parent.{key}"
                context[key] = text
        nearer = fields
    return context
