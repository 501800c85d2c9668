"""The values in a device's message, each with its key and the time written nearest to it."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from shisui.engine.errors import InputError
from shisui.engine.text.decoding import decode_file

MAX_BYTES = 2_000_000
MAX_DEPTH = 10
MAX_KEY_CHARACTERS = 200
_MOST_TIMES = 4

# Numbers stay as they are written, and an object is a tuple of pairs, so that a repeated name loses nothing.
_JSON = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s\0]*")  # firmware in C often sends its string's final NUL
_EPOCH = re.compile(r"\d{10}(?:\d{3})?")
_ROLES = {
    "time": "ts timestamp time datetime date datatime collecttime recordtime reporttime sampletime createtime "
    "createdat measuredat dateutc 时间 时间戳 日期 采集时间 记录时间 上报时间",
    "device": "device deviceid devicename deviceaddr deviceno devicecode devid deveui sn imei mac nodeid sensorid "
    "设备 设备号 设备编号 设备名称",
    "name": "name key sensor metric identifier 名称 指标 参数",
    "kind": "type code tag id",  # names a value only beside a field called "value"
    "unit": "unit units 单位",
    "value": "value val 值 数值",
    "wrapper": "values data datas params readings properties fields payload 数据",
    "label": "msgid messageid requestid seq version ver firmware fw ip iccid imsi token apikey passkey password",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}

Pairs = tuple[tuple[str, Any], ...]
WrittenTime = tuple[str, ...]  # every field that may be the time or half of it; empty when there is none
Part = tuple[str, str, WrittenTime]  # the key, which is empty for a bare value; the value as written; its time


def parts_of(payload: bytes) -> Iterator[Part]:
    for document in _documents(payload):
        yield from _walk(document, "", (), 0)


def _documents(payload: bytes) -> list[object]:
    if len(payload) > MAX_BYTES:
        raise InputError("The message is larger than {limit} bytes.", limit=MAX_BYTES)
    try:
        text = decode_file(payload).strip("\0 \t\n")
    except UnicodeDecodeError:
        raise InputError("The message is not text.") from None
    if text.startswith(("{", "[", '"')):
        return list(_json_documents(text))
    try:
        return [tuple(parse_qsl(text, errors="strict"))] if "=" in text else [text]
    except UnicodeDecodeError:
        raise InputError("The %-escapes in the message are not UTF-8.") from None


def _json_documents(text: str) -> Iterator[object]:
    start = 0
    while start < len(text):
        try:
            document, end = _JSON.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError("The message's JSON is broken at character {place}.", place=error.pos + 1) from None
        except RecursionError:
            raise _too_deep() from None
        yield document
        start = gap.end() if (gap := _BETWEEN.match(text, end)) else end


def _too_deep() -> InputError:
    return InputError("The JSON nests more than {limit} levels deep.", limit=MAX_DEPTH)


def _walk(node: object, key: str, time: WrittenTime, depth: int, *, listed: bool = False) -> Iterator[Part]:
    if isinstance(node, str | bool):
        yield key, str(node), time
    elif node and depth >= MAX_DEPTH:
        raise _too_deep()
    elif isinstance(node, tuple):
        yield from _object(node, key, time, depth + 1, listed)
    elif isinstance(node, list):
        for place, item in enumerate(node, 1):
            if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) and _EPOCH.fullmatch(item[0]):
                yield from _walk(item[1], key, (item[0],), depth + 1)
            else:
                inner = key if isinstance(item, tuple) else joined(key, str(place))
                yield from _walk(item, inner, time, depth + 1, listed=True)


def _object(pairs: Pairs, key: str, time: WrittenTime, depth: int, listed: bool) -> Iterator[Part]:
    said: dict[str, list[str]] = {}  # what the object says of its values, by role
    values = []
    for name, item in pairs:
        role = _ROLE_OF.get(name.lower().replace("_", "").replace("-", ""), "")
        if role in ("", "value", "wrapper") or (role != "time" and isinstance(item, tuple | list)):
            values.append((name, role, item))
        elif item not in (None, ""):
            said.setdefault(role, []).append(item if isinstance(item, str) else "…")
    names = said.get("device", []) + said.get("name", [])
    if listed and "name" not in said and any(role == "value" for _, role, _ in values):
        names += said.get("kind", [])
    key, time = joined(key, *names), tuple(said.get("time", time)[:_MOST_TIMES])
    for name, role, item in values:
        if not (role or key) and isinstance(item, str):  # by far the commonest
            yield name, item, time
        elif role == "value" and "unit" in said:
            yield from _walk(item, joined(f"{key or name} ({said['unit'][0]})"), time, depth)
        else:
            yield from _walk(item, key if role in ("value", "wrapper") else joined(key, name), time, depth)


def joined(*names: str) -> str:
    key = ".".join(filter(None, names))
    if len(key) > MAX_KEY_CHARACTERS:  # at once, or a long name would be copied for each value beneath it
        raise InputError("A name in the message is longer than {limit} characters.", limit=MAX_KEY_CHARACTERS)
    return key
