"""Time zones, as people and files name them."""

import re
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from shisui.engine.errors import InputError
from shisui.engine.text.dates import CHINA, parse_date

DEFAULT_ZONE = CHINA.key

_OFFSET = r"[+-]\s?\d\d?(?::?\d\d)?"
_IN_HEADING = re.compile(rf"(?<![a-z])(?:utc|gmt)(?![a-z])\s?(?P<offset>{_OFFSET})?|世界时|(?P<china>北京时)", re.I)
_IN_NOTE = re.compile(
    rf"(?:time.?zone|时区|utc.?offset)\W*?(?:(?P<name>[a-z]+/[a-z_/]+)|(?:utc|gmt)?\s?(?P<offset>{_OFFSET})|utc|gmt)",
    re.I,
)


@lru_cache(maxsize=256)
def offset_ms(zone: str) -> int | None:
    """Of a zone such as Z, UTC+8, -05:00 or PDT."""
    noon = datetime(2000, 1, 1, 12, tzinfo=ZoneInfo("UTC"))
    moment = parse_date(f"2000-01-01 12:00:00 {zone.replace(' ', '')}") if zone.strip() else None
    return round((noon - moment).total_seconds() * 1000) if isinstance(moment, datetime) else None


def checked_zone(zone: str) -> str:
    if offset_ms(zone) is None and not _is_place(zone):
        raise InputError("“{zone}” is not a time zone. Write one such as Asia/Shanghai, UTC or +08:00.", zone=zone)
    return zone


def written_zone(time_headings: list[str], notes: list[str]) -> str:
    """The zone that a file names in the heading of its times, or above its header."""
    for found in (*map(_IN_HEADING.search, time_headings), *map(_IN_NOTE.search, notes)):
        if found:
            parts = found.groupdict()
            zone = DEFAULT_ZONE if parts.get("china") else parts.get("name") or parts["offset"] or "UTC"
            if offset_ms(zone) is not None or _is_place(zone):
                return zone
    return ""


def _is_place(zone: str) -> bool:
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        return False
    return "/" in zone
