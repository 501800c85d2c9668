"""The time that a device wrote in a message."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.message_parts import WrittenTime
from shisui.engine.readings.layouts.zones import offset_ms
from shisui.engine.text.dates import parse_date

_EARLIEST_MS = 1_000_000_000_000  # in 2001; a clock that was never set starts from 1970 or 2000
_MOST_AHEAD_MS = 86_400_000
_LONGEST = 80
_EPOCH = re.compile(r"(\d{10})(?:\.(\d+)|(\d{3}|\d{6}|\d{9}))?")
_CLOCK = re.compile(r"\d\d?:\d\d")
_ZONE = re.compile(r"(?::\d\d|\d{6}).*(?:[+-]\d|[a-z]{2}t\b|utc|z$)", re.I)


def time_of(written: WrittenTime, zone: str, arrived_ms: int) -> int:
    fields = sorted((text[:_LONGEST].strip() for text in written), key=lambda text: bool(_CLOCK.match(text)))
    if _CLOCK.match(fields[-1]):
        fields = [f"{fields[0]} {fields[-1]}", *(text for text in fields if _EPOCH.fullmatch(text))]
    fields.sort(key=lambda text: not (_EPOCH.fullmatch(text) or ":" in text))  # a bare day is the last resort
    found = next((found for text in fields if (found := _milliseconds(text, zone)) is not None), None)
    if found is None:
        raise InputError("The message's time “{text}” cannot be read.", text=" ".join(written)[:_LONGEST])
    if not _EARLIEST_MS <= found <= arrived_ms + _MOST_AHEAD_MS:
        raise InputError("The device's clock is wrong: it says “{text}”.", text=" ".join(written)[:_LONGEST])
    return found


def _milliseconds(text: str, zone: str) -> int | None:
    if epoch := _EPOCH.fullmatch(text):
        return int(epoch[1] + (epoch[2] or epoch[3] or "").ljust(3, "0")[:3])
    moment = _moment(text)
    return None if moment is None else round(moment.replace(tzinfo=moment.tzinfo or _clock_of(zone)).timestamp() * 1000)


def _clock_of(zone: str) -> tzinfo:
    offset = offset_ms(zone)
    return ZoneInfo(zone) if offset is None else timezone(timedelta(milliseconds=offset))


def _moment(text: str) -> datetime | None:
    """Naive unless the text gives a zone."""
    if ":" in text:
        with suppress(ValueError):
            return datetime.fromisoformat(text.replace("/", "-"))  # far quicker, and keeps the milliseconds
    found = parse_date(text)
    if isinstance(found, datetime):
        return found if _ZONE.search(text) else found.replace(tzinfo=None)
    return datetime.combine(found, time()) if found else None
