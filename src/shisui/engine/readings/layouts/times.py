"""Columns of text to milliseconds since 1970. What cannot be read is null."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from itertools import product

import polars as pl

from shisui.engine.readings.layouts.layout import DateOrder, TimePart
from shisui.engine.readings.layouts.zones import DEFAULT_ZONE, offset_ms
from shisui.engine.text.dates import day_of, parse_date

DAY = 86_400_000
CLOCK = (
    r"(?P<before>上午|下午|凌晨|早上|中午|晚上|am|pm)?\s*(?P<hour>[0-9]{1,2})\s?[:：时時点h]\s?"
    r"(?:(?P<minute>[0-9]{1,2})(?:\s?[:：分m]\s?(?:(?P<second>[0-9]{1,2})(?:[.,:](?P<fraction>[0-9]{1,9}))?[秒s]?)?)?)?"
    r"\s*(?P<after>[ap]\.?(?:m\.?)?|上午|下午)?\s*(?P<zone>[a-z]{1,3}|(?:utc|gmt)?\s?[+-][0-9:]{1,5})?"
    r"(?:\s(?:utc|[a-z]{2}t))?"
)
CLOCK_CELL = f"(?i)^(?:1899-12-3. )?{CLOCK}$"  # Access keeps a time alone on its day zero
THREE_NUMBERS = re.compile(r"(\d{1,2})\s?([-/. ])\s?(\d{1,2})\s?\2\s?(\d{4}|\d\d)\.?")

_WRITTEN = rf"(?i)^(?P<day>.{{5,40}}?)(?:(?:[\s,t_:-]+|(?P<mark>[日号])\s*){CLOCK}(?P<year>\s[0-9]{{4}})?)?$"
_COMPACT = (
    r"^((?:19[5-9]|20[0-9])[0-9])(0[1-9]|1[0-2])([0-3][0-9])"
    r"(?:[T _-]?([0-2][0-9])(?:([0-5][0-9])([0-5][0-9])?)?(?:\.0+)?(Z|[+-][0-9]{4})?)?$"
)
_USUAL_DAYS = {None: ("%Y-%m-%d ", "%Y-%m-%dT", "%Y/%m/%d "), "dmy": ("%d.%m.%Y ", "%d/%m/%Y "), "mdy": ("%m/%d/%Y ",)}
_EARLIEST, _LATEST = -70 * 365 * DAY, 130 * 365 * DAY
_EXCEL_1970 = 25_569


def times_of_parts(parts: Mapping[TimePart, pl.Series], zone: str | None, order: DateOrder | None) -> pl.Series:
    """With no zone, the times stay on the file's own clock."""
    if "epoch" in parts:
        return _epoch(parts["epoch"])
    shown, offsets = _days(parts, order)
    if "clock" in parts:
        clock, offsets = _clock(parts["clock"].str.extract_groups(CLOCK_CELL).struct.unnest())
        shown = shown // DAY * DAY + clock
    if (elapsed := _elapsed(parts)) is not None:
        shown = shown // DAY * DAY + elapsed
    if "zone" in parts:
        offsets = _each(parts["zone"], offset_ms)
    shown = _where(shown.is_between(_EARLIEST, _LATEST), shown)
    return shown if zone is None else (shown - offsets).fill_null(_in_zone(shown, zone))


def day_texts(texts: pl.Series) -> list[str]:
    """The different dates, without their times of day."""
    return texts.str.extract(_WRITTEN).drop_nulls().unique(maintain_order=True).to_list()


@lru_cache(maxsize=20_000)
def day_number(text: str, order: DateOrder | None) -> int | None:
    if numbers := THREE_NUMBERS.fullmatch(text):
        first, _, second, third = numbers.groups()
        if len(third) == 4 and order in (None, "ymd"):
            text = f"{first}/{second}/{third}"  # read only if just one of them can be the month
        elif order is None:
            return None
        else:
            part = dict(zip(order, map(int, (first, second, third)), strict=True))
            century = 0 if part["y"] > 99 else 2000 if part["y"] < 69 else 1900
            text = f"{century + part['y']}-{part['m']}-{part['d']}"
    elif named := re.fullmatch(r"(\d\d?)[-/ ]?([a-z]{3,9})[-/ ]?(\d{4}|\d\d)", text, re.I):
        text = f"{named[1]} {named[2]} {named[3]} 00:00"
    elif named := re.fullmatch(r"(\d{4})[-/ ]([a-z]{3,9})[-/ ](\d\d?)", text, re.I):
        text = f"{named[3]} {named[2]} {named[1]}"
    elif not re.search(r"\d{4}|\d\d年", text) or re.search(r"\d{9}|[:时点前]", text):
        return None  # a year must be written, and a time of day that is left here was not understood
    day = parse_date(text)
    return (day_of(day) - date(1970, 1, 1)).days if day else None


def _days(parts: Mapping[TimePart, pl.Series], order: DateOrder | None) -> tuple[pl.Series, pl.Series]:
    if "date" in parts:
        return _written(parts["date"], order)
    if "excel" in parts:
        shown = ((_floats(parts["excel"]) - _EXCEL_1970) * 86_400).round().cast(pl.Int64, strict=False) * 1000
    else:
        year = _whole(parts["year"], 0, 2099)
        year = _where(year > 99, year).fill_null(_where(year < 69, year + 2000)).fill_null(year + 1900)
        if "day_of_year" in parts:
            texts, spelling = year.cast(pl.String) + "-" + _whole(parts["day_of_year"], 1, 366).cast(pl.String), "%Y-%j"
        else:
            month, day = (_whole(each, 1, 31).cast(pl.String) for each in (parts["month"], parts["day"]))
            texts, spelling = year.cast(pl.String) + "-" + month + "-" + day, "%Y-%m-%d"
        shown = texts.str.to_date(spelling, strict=False).cast(pl.Int64) * DAY
    return shown, shown.clear(len(shown))


def _written(texts: pl.Series, order: DateOrder | None) -> tuple[pl.Series, pl.Series]:
    """The time as shown, and its offset where one is written."""
    shown = _usual(texts, order)
    offsets = shown.clear(len(shown))
    if len(others := (shown.is_null() & texts.is_not_null()).arg_true()):
        other_times, other_offsets = _unusual(texts.gather(others), order)
        shown, offsets = shown.scatter(others, other_times), offsets.scatter(others, other_offsets)
    return shown, offsets


def _usual(texts: pl.Series, order: DateOrder | None) -> pl.Series:
    """Far faster than the general way."""
    for spelling in map("".join, product(_USUAL_DAYS.get(order, _USUAL_DAYS[None]), ("%H:%M:%S", "%H:%M"))):
        if texts.head(20).str.to_datetime(spelling, time_unit="ms", strict=False).count():
            shown = texts.str.to_datetime(spelling, time_unit="ms", strict=False, cache=False).cast(pl.Int64)
            return _where(shown > _EARLIEST, shown)  # %Y also takes the 24 of 24-03-05
    return pl.Series(dtype=pl.Int64).clear(len(texts))


def _unusual(texts: pl.Series, order: DateOrder | None) -> tuple[pl.Series, pl.Series]:
    if texts.str.contains(r"^[0-9]{8}").any():
        texts = texts.str.replace(_COMPACT, "$1-$2-$3 0$4:0$5:0$6$7").str.replace_all(r"([ :])0([0-9]{2})", "$1$2")
    found = texts.str.extract_groups(_WRITTEN).struct.unnest()
    days = _each(found["day"] + found["year"].fill_null(""), lambda text: day_number(text, order))
    clock, offsets = _clock(found)
    shown = days * DAY + clock.zip_with(found["hour"].is_not_null(), days * 0)
    if not shown.null_count():
        return shown, offsets
    epochs = _epoch(texts.str.extract(r"^(?:/Date\()?([0-9]{9,19}(?:\.[0-9]+)?)(?:(?:[+-][0-9]{4})?\)/)?$"))
    return shown.fill_null(epochs), offsets.fill_null(epochs * 0)


def _clock(found: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    hour, minute, second = (pl.col(part).cast(pl.Int64) for part in ("hour", "minute", "second"))
    minute, second = minute.fill_null(0), second.fill_null(0)
    period = pl.coalesce("before", "after")
    hour = (
        pl.when(period.is_null() | (hour > 12))
        .then(hour)
        .when(period.str.contains("(?i)^[a上凌早]"))
        .then(hour % 12)
        .when((period == "晚上") & (hour == 12))
        .then(24)
        .when((period == "中午") & (hour > 10))
        .then(hour)
        .otherwise(hour % 12 + 12)
    )
    fraction = pl.col("fraction").str.pad_end(3, "0").str.head(3).cast(pl.Int64).fill_null(0)
    elapsed = ((hour * 60 + minute) * 60 + second) * 1000 + fraction
    offsets = _each(found["zone"], offset_ms)
    sound = (
        (minute < 60)
        & (second < 60)
        & ((elapsed <= DAY) | (period.is_not_null() & (hour == 24)))
        & (pl.col("zone").is_null() | offsets.is_not_null())
    )
    return found.select(pl.when(sound).then(elapsed)).to_series(), offsets


def _elapsed(parts: Mapping[TimePart, pl.Series]) -> pl.Series | None:
    """A time of day that is written as numbers."""
    if "hhmm" in parts or "hhmmss" in parts:
        digits = _whole(parts["hhmm"], 0, 2400) * 100 if "hhmm" in parts else _whole(parts["hhmmss"], 0, 240_000)
        digits = _where((digits // 100 % 100 < 60) & (digits % 100 < 60), digits)
        seconds = digits // 10_000 * 3600 + digits // 100 % 100 * 60 + digits % 100
    elif "day_fraction" in parts:
        seconds = (_between(parts["day_fraction"], 0, 1) * 86_400).round()
    elif "hour" in parts:
        seconds = _between(parts["hour"], 0, 24) * 3600
        if "minute" in parts:
            seconds += _whole(parts["minute"], 0, 59) * 60
    else:
        return None
    if "second" in parts:
        seconds += _between(parts["second"], 0, 60)
    return (seconds * 1000).cast(pl.Float64).round().cast(pl.Int64)


def _epoch(texts: pl.Series) -> pl.Series:
    """Seconds, or their thousandths, millionths or billionths: from 1973 on, the size tells which."""
    count = _floats(texts)
    times = (count * 1000.0 ** (1 - ((count.log10() - 8) // 3))).round().cast(pl.Int64, strict=False)
    return _where((count >= 1e8) & (count < 1e19) & (times < _LATEST), times)


def _in_zone(shown: pl.Series, zone: str) -> pl.Series:
    if (offset := offset_ms(zone)) is not None:
        return shown - offset
    if zone == DEFAULT_ZONE and (shown > 22 * 365 * DAY).all():  # China's summer time ended in 1991
        return shown - 8 * 3_600_000
    local = shown.cast(pl.Datetime("ms")).dt.replace_time_zone(zone, ambiguous="null", non_existent="null")
    return local.cast(pl.Int64)


def _each(texts: pl.Series, read: Callable[[str], int | None]) -> pl.Series:
    if not (different := texts.drop_nulls().unique().to_list()):
        return texts.cast(pl.Int64)
    values = pl.Series(list(map(read, different)), dtype=pl.Int64)
    return texts.replace_strict(different, values, default=None, return_dtype=pl.Int64)


def _where(sound: pl.Series, values: pl.Series) -> pl.Series:
    return values.zip_with(sound.fill_null(False), values.clear(len(values)))


def _floats(texts: pl.Series) -> pl.Series:
    return (
        texts.str.strip_chars_end("年月日时点分秒").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    )


def _between(texts: pl.Series, low: int, high: int) -> pl.Series:
    numbers = _floats(texts)
    return _where(numbers.is_between(low, high), numbers)


def _whole(texts: pl.Series, low: int, high: int) -> pl.Series:
    numbers = _between(texts, low, high)
    return _where(numbers % 1 == 0, numbers).cast(pl.Int64)
