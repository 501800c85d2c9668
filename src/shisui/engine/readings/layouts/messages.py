"""Readings from the body of an HTTP push or an MQTT message."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

import numpy as np

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Batch, Fault, Series
from shisui.engine.readings.layouts.message_parts import WrittenTime, joined, parts_of
from shisui.engine.readings.layouts.message_times import time_of
from shisui.engine.text.folding import without_surrogates

MAX_KEYS = 1000
MAX_READINGS = 100_000
LARGEST = 1e15  # beyond it a float drops digits
_LONGEST_TEXT = 200

_NUMBER = re.compile(r"([+-]?(?:\d++(?:\.\d*+)?|\.\d+)(?:[eE][+-]?\d+)?)(?:\s?[%℃°]\D*|\s[^\d\s]{3,}|\s?(?:ppm|lux))?")
_MARKED_HEX = re.compile(r"0[xX][0-9a-fA-F]{1,12}")
_BARE_HEX = re.compile(r"[0-9a-fA-F]{2}(?: ?[0-9a-fA-F]{2})*")
_FAILED = re.compile(r"[+-]?(?:[\d-]|(?:nan|inf|infinity|err|error)$)", re.I)
_SWITCHES = {"true": 1.0, "on": 1.0, "false": 0.0, "off": 0.0}


def batch_of_message(
    payload: bytes,
    *,
    arrived_ms: int,
    zone: str,
    name: str = "",
    as_text: Collection[str] = (),
    prefix: str = "",
    stamps: dict[str, int] | None = None,
    is_old: bool = False,
    ignores_clock: bool = False,
) -> Batch:
    """Raises `InputError` when the message as a whole cannot be used.

    `name` is the key of a bare value, and `prefix` goes before every other key. `stamps` holds, and is given, the last
    time stamped on each key, so that no two untimed values share one. An old message's untimed values are left out.
    """
    rows: dict[str, list[tuple[int, float, str]]] = defaultdict(list)
    faults: list[str] = []
    clock = _Clock(zone, arrived_ms, {} if stamps is None else stamps)
    key_of = cache(lambda written: _storable(joined(prefix, written) if written else joined(name or "value")))
    for count, (written_key, text, written_time) in enumerate(parts_of(payload)):
        if count >= MAX_READINGS:
            raise InputError("The message holds more than {limit} values.", limit=MAX_READINGS)
        time = () if ignores_clock else written_time
        if is_old and not time:
            continue
        key, text = key_of(written_key), text.strip()
        try:
            if (number := _number(key, text, key in as_text)) is not None:
                rows[key].append((clock.time(key, time), number, text))
        except InputError as error:
            faults.append(_storable(str(error)))
        if len(rows) > MAX_KEYS:
            raise InputError("The message holds more than {limit} different names.", limit=MAX_KEYS)
    series = [_series(key, found, key in as_text) for key, found in rows.items() if found]
    if not (series or faults or is_old):
        raise InputError("The message holds no numbers.")
    return Batch(series, [Fault(0, reason) for reason in faults + clock.doubts()])


def merged(batches: Iterable[Batch]) -> Batch:
    """Several messages, read with the same `as_text`, as one batch."""
    whole = Batch()
    by_key: dict[str, list[Series]] = defaultdict(list)
    for batch in batches:
        whole.faults += batch.faults
        for series in batch.series:
            by_key[series.key].append(series)
    for key, runs in by_key.items():
        times, raw = np.concatenate([run.times for run in runs]), np.concatenate([run.raw for run in runs])
        whole.series.append(Series(key, times, raw, [text for run in runs for text in run.texts or ()] or None))
    return whole


class _Clock:
    def __init__(self, zone: str, arrived_ms: int, stamps: dict[str, int]) -> None:
        self._zone, self._arrived_ms, self._stamps = zone, arrived_ms, stamps
        self._read: dict[WrittenTime, int | InputError] = {}
        self._untimed: dict[str, int] = defaultdict(int)

    def time(self, key: str, written: WrittenTime) -> int:
        if not written:
            self._untimed[key] += 1
            self._stamps[key] = max(self._arrived_ms, self._stamps.get(key, 0) + 1)
            return self._stamps[key]
        if written not in self._read:
            try:
                self._read[written] = time_of(written, self._zone, self._arrived_ms)
            except InputError as error:
                self._read[written] = error
        if isinstance(found := self._read[written], InputError):
            raise found.with_traceback(None)
        return found

    def doubts(self) -> list[str]:
        return [str(_repeated(key, count)) for key, count in self._untimed.items() if count > 1]


def _repeated(key: str, count: int) -> InputError:
    return InputError(
        "“{key}” came {count} times with no time. All were kept, a millisecond apart; give each a time or a device.",
        key=key,
        count=count,
    )


def _number(key: str, text: str, is_read_as_text: bool) -> float | None:
    """None for a label, such as "ok", and NaN for text that only a formula can read."""
    if len(text) > _LONGEST_TEXT:
        if is_read_as_text or _FAILED.match(text):
            raise _unusable(key, text)
        return None
    if (written := _NUMBER.fullmatch(text)) and abs(number := float(written[1])) <= LARGEST:
        return number
    if _MARKED_HEX.fullmatch(text):
        return float(int(text, 16))
    if text.lower() in _SWITCHES:
        return _SWITCHES[text.lower()]
    if text and (is_read_as_text or (not written and _BARE_HEX.fullmatch(text))):
        return math.nan
    if _FAILED.match(text):
        raise _unusable(key, text)
    return None


def _unusable(key: str, text: str) -> InputError:
    return InputError("The value “{text}” of “{key}” is not a usable number.", text=text[:40], key=key)


def _storable(text: str) -> str:
    return without_surrogates(text.replace("\0", "?"))


def _series(key: str, rows: list[tuple[int, float, str]], is_read_as_text: bool) -> Series:
    times, raw, texts = zip(*rows, strict=True)
    return Series(key, np.array(times, np.int64), np.array(raw, np.float64), list(texts) if is_read_as_text else None)
