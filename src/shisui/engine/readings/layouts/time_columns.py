"""Which columns hold the time, and in which order their dates are written."""

import re
from datetime import date
from itertools import pairwise
from typing import NamedTuple, get_args

import polars as pl

from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.layout import DateOrder, TimePart
from shisui.engine.readings.layouts.times import CLOCK_CELL, DAY, THREE_NUMBERS, day_number, day_texts, times_of_parts
from shisui.engine.readings.layouts.zones import offset_ms

Cells = dict[str, pl.Series]
Parts = dict[str, TimePart]

_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
_NAMED: dict[TimePart, str] = {
    "year": r"year|yr|yy|yyyy|年份?",
    "month": r"month|mon?|mm|月份?",
    "day_of_year": r"doy|jday|jul(?:ian)?(?:.?day)?|day.?of.?year|日序",
    "day": r"day|dd|dy|da|日",
    "hour": r"hours?|hr|hh|hh:?mm(?:ss)?|hour.?minute|hrmn|time|小?时|时次|时间|时刻",
    "minute": r"minutes?|min?|mm|mn|分钟?",
    "second": r"seconds?|sec|ss|秒",
    "zone": r"tz(?:_cd)?|time.?zone|时区",
}


class Order(NamedTuple):
    order: DateOrder | None  # None where no date depends on it
    possible: list[DateOrder]
    doubtful: str = ""  # a date that could be read in several ways


def find_time_parts(cells: Cells, stated: list[str]) -> Parts:
    """The first column that tells the rows' times apart, with those that complete it. Empty if there is none."""
    heads = {name: cells[name].drop_nulls() for name in stated or cells}
    heads = {name: pl.concat([texts.head(60), texts.slice(60).tail(20)]) for name, texts in heads.items() if len(texts)}
    choices = [
        {name: part} | _time_of_day(heads, cells, name, part, bool(stated))
        for name, texts in heads.items()
        if (part := date_part(name, texts, bool(stated)))
    ]
    if calendar := _calendar(heads, cells):
        choices.append(calendar)
    if not choices and not stated:  # with no telling heading, only the first column may be a count of seconds
        choices = [
            {name: part}
            for name in list(heads)[:1]
            if (part := date_part(name, heads[name], True)) in ("date", "epoch")
        ]
    if len(choices) > 1:
        counts = [pl.DataFrame({str(i): cells[name] for i, name in enumerate(parts)}).n_unique() for parts in choices]
        choices = [parts for parts, count in zip(choices, counts, strict=True) if count * 1.5 > max(counts)]
    return choices[0] | _zone_column(heads) if choices else {}


def date_part(name: str, texts: pl.Series, expected: bool = False) -> TimePart | None:
    """How a column gives a day, if it does. Bare numbers need a heading that says so."""
    numbers = texts.str.replace(",", ".").cast(pl.Float64, strict=False)
    if _mostly(numbers.is_not_null()):
        if not expected and not words.TIME.search(name):
            return None
        if _mostly(numbers.is_between(25_569, 73_000)):
            return "excel"
        compact = r"^(?:19[5-9]|20[0-9])[0-9](?:0[1-9]|1[0-2])[0-3][0-9](?:[0-2][0-9](?:[0-5][0-9]){0,2})?(?:\.0+)?$"
        if _mostly(texts.str.contains(compact)):
            return "date"
        return "epoch" if _mostly(times_of_parts({"epoch": texts}, None, None) > 20 * 365 * DAY) else None
    if not _mostly(texts.str.contains(r"[0-9].*[0-9].*[0-9]")):
        return None
    return "date" if any(_mostly(times_of_parts({"date": texts}, None, o).is_not_null()) for o in _ORDERS) else None


def find_date_order(cells: Cells, parts: Parts) -> Order:
    """The order that reads the most dates, and then the one that keeps the series continuous."""
    name = next((name for name, part in parts.items() if part == "date"), "")
    texts = cells[name].drop_nulls() if name else pl.Series(dtype=pl.String)
    texts = texts.filter(texts.str.contains(r"^[0-9]{1,2}[-/. ]"))
    if not (written := [text for text in day_texts(texts) if THREE_NUMBERS.fullmatch(text)]):
        return Order(None, list(_ORDERS))
    orders = [order for order in _ORDERS[::-1] if order != "ymd" or not re.search(r"\d{4}", written[0])]
    days = {order: [day for text in written if (day := day_number(text, order)) is not None] for order in orders}
    most = max(map(len, days.values()))
    possible = sorted((order for order in orders if len(days[order]) == most), key=lambda order: _gaps(days[order]))
    hint = re.search(r"(?i)([ymd])\1+[-/.]([ymd])\2*[-/.]([ymd])", name)
    if hinted := [order for order in possible if hint and order == "".join(hint.groups()).lower()]:
        return Order(hinted[0], possible)
    best = possible[0]
    dates_only = len(parts) == 1 and not texts.str.contains("[:时]").any()
    for rival in possible[1:]:
        monthly = dates_only and all(map(_is_first, days[rival]))
        if days[rival] != days[best] and (monthly or _gaps(days[rival]) <= 4 * _gaps(days[best])):
            return Order(best, possible, written[0])
    return Order(best, possible)


def _is_first(day: int) -> bool:
    return date.fromordinal(date(1970, 1, 1).toordinal() + day).day == 1


def _gaps(days: list[int]) -> int:
    return sum((later - earlier) ** 2 for earlier, later in pairwise(sorted(days)))


def _mostly(truths: pl.Series) -> bool:
    return truths.sum() * 2 > len(truths)


def _is_named(name: str, part: TimePart) -> bool:
    return bool(re.fullmatch(rf"(?:.*\.)?@?(?:{_NAMED[part]})(?:_rtm|\s?[(（].*)?", name, re.I))


def _time_of_day(heads: Cells, cells: Cells, day: str, part: TimePart, stated: bool) -> Parts:
    if part == "epoch":
        return {}
    if part in ("date", "excel"):
        shown = (times_of_parts({part: heads[day]}, None, order) for order in _ORDERS)
        if any((times % DAY > 0).any() for times in shown):
            return {}
    names = list(heads)
    following = names[names.index(day) + 1 :]
    for name in following + names[: names.index(day)]:
        expected = stated or _is_named(name, "hour")
        extreme = re.search(r"(?i)max|min|peak|sun|最|日[出落]", name)
        near = expected or (not extreme and (name in following[:1] or words.TIME.search(name)))
        if near and _mostly(heads[name].str.contains(CLOCK_CELL)):
            return {name: "clock"}
        if expected and (found := _numbered_clock(name, cells[name], following)):
            return found
    return {}


def _numbered_clock(name: str, texts: pl.Series, following: list[str]) -> Parts:
    numbers = texts.cast(pl.Float64, strict=False).drop_nulls()
    if not len(numbers) or not _mostly(numbers.is_between(0, 240_000)):
        return {}
    digits = texts.drop_nulls().str.len_chars()
    if (numbers > 2400).any() or ((digits == 6).all() and not texts.str.contains(".", literal=True).any()):
        return {name: "hhmmss"}
    if (numbers < 1).all() and (numbers > 0).any():
        return {name: "day_fraction"}
    parts: Parts = {
        name: "hhmm" if (numbers > 24).sum() * 10 > len(numbers) or texts.str.contains("^0[0-9]{3}$").any() else "hour"
    }
    later = following[following.index(name) + 1 :] if name in following else []
    finer: list[TimePart] = ["minute", "second"] if parts[name] == "hour" else ["second"]
    for column, part in zip(later, finer, strict=False):
        if not _is_named(column, part):
            break
        parts[column] = part
    return parts


def _calendar(heads: Cells, cells: Cells) -> Parts:
    """Year, month and day in columns of their own, or year and day of the year."""
    parts: Parts = {}
    for part in ("year", "month", "day", "day_of_year"):
        if name := next((name for name in heads if name not in parts and _is_named(name, part)), ""):
            parts[name] = part
    if not parts and len(heads) > 3 and all(name.startswith("column ") for name in heads):
        return _unheaded_calendar(heads, cells)
    if {"month", "day"} <= set(parts.values()):
        parts = {name: part for name, part in parts.items() if part != "day_of_year"}
    else:
        parts = {name: "year" if part == "year" else "day_of_year" for name, part in parts.items() if part != "month"}
    if len(parts) < 2 or "year" not in parts.values():
        return {}
    return parts | _time_of_day(heads, cells, list(parts)[-1], "day", False)


def _unheaded_calendar(heads: Cells, cells: Cells) -> Parts:
    """Year, month and day come first, then as many finer parts as tell the rows apart."""
    later = list(heads)[1:4]  # Campbell's arrays: a number, then year, day of the year and HHMM
    array: Parts = {later[0]: "year", later[1]: "day_of_year", later[2]: "hhmm"}
    if _reads_as_times(cells, array):
        return array
    parts: Parts = {}
    order: list[TimePart] = ["year", "month", "day", "hour", "minute", "second"]
    for name, part in zip(heads, order, strict=False):
        if len(parts) >= 3 and not _mostly(pl.DataFrame({each: cells[each] for each in parts}).is_duplicated()):
            break
        parts[name] = part
    return parts if _reads_as_times(cells, parts) else {}


def _reads_as_times(cells: Cells, parts: Parts) -> bool:
    years = cells[next(iter(parts))].drop_nulls().str.contains("^(?:19|20)[0-9]{2}$")
    times = times_of_parts({part: cells[name] for name, part in parts.items()}, None, None)
    return _mostly(years) and _mostly(times.is_not_null())


def _zone_column(heads: Cells) -> Parts:
    return {
        name: "zone" for name, texts in heads.items() if _is_named(name, "zone") and offset_ms(texts[0]) is not None
    }
