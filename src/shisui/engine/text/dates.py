"""The one date parser. Results are in Asia/Shanghai, and are datetimes only when the text gives a time."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

CHINA = ZoneInfo("Asia/Shanghai")

_YEARS = range(1900, 2100)
_LONGEST_DATE = 80
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DAYS_AGO = {"今": 0, "昨": 1, "前": 2, "大前": 3}
_SECONDS = {"秒": 1, "分": 60, "小时": 3600, "小時": 3600, "天": 86400, "周": 604800, "星期": 604800}
# In China CST is China Standard Time, whatever RFC 822 says.
_ZONE_HOURS = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "cst": 8, "est": -5, "edt": -4, "cdt": -5}
_ZONE_HOURS |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_HAN_DIGITS = str.maketrans("〇○零OoΟО一二三四五六七八九", "0000000123456789")

_NUMBER = r"(?:\d{1,2}|[一二三四五六七八九十廿卅元]{1,3})"
_MONTH_AND_DAY = rf"(?P<month>{_NUMBER})\s?月\s?(?P<day>{_NUMBER})(?!\d)"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DAY_ENDS = r"(?:(?!\d)|(?=\d\d:\d\d))"  # the space before a time is often lost between two tags
_WEEKDAY = r"[(（]?(?:星期|周|週)[一二三四五六日天][)）]?"
_WEEKDAY_ONLY = re.compile(rf"{_WEEKDAY}|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?", re.I)
_TIME = re.compile(
    rf"\s?(?:{_WEEKDAY})?(?:(?P<iso>T)|,?\s{{0,3}}(?:at )?)(?P<period>凌晨|早上|上午|中午|下午|傍晚|晚上?)?\s?"
    r"(?P<hour>\d\d?)(?:[:：](?=\d)|[时時点點])(?:(?P<minute>\d\d?)(?:[:：分](?P<second>\d\d?)(?:\.\d+|秒)?|分)?|(?P<half>半))?"
    r"(?:\s?(?P<meridiem>[ap])\.?m\b\.?)?"
    rf"(?:\s?(?P<zone>{'|'.join(_ZONE_HOURS)})(?![a-z]))?"
    # A bare "-11:00" after "9:00" ends a span of time, so it is an offset only after T, seconds or a zone.
    r"(?:\s?(?P<sign>\+|(?(iso)-|(?(second)-|(?(zone)-|(?!)))))(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d:]))?",
    re.I,
)


class FoundDate(NamedTuple):
    value: date | datetime
    start: int
    end: int


def parse_date(text: str, now: datetime | None = None) -> date | datetime | None:
    """Read a string that is a date and nothing else. `now` anchors 昨天 and dates that lack a year."""
    text = " ".join(_WEEKDAY_ONLY.sub(" ", text.strip()).split()).strip("[]()（）【】 ")
    if len(text) > _LONGEST_DATE:
        return None
    if re.fullmatch(r"1\d{9}(?:\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), CHINA)
    for pattern, rewritten in _REWRITES:
        if match := pattern.fullmatch(text):
            text = match.expand(rewritten)
    for pattern, read in _ALL_SPELLINGS:
        if (match := pattern.match(text)) and (found := _read(match, read, now)) and found.end == len(text):
            return found.value
    return None


def find_dates(text: str, now: datetime | None = None, *, partial: bool = False) -> Iterator[FoundDate]:
    """The dates in running text, in order. With `partial`, also those that need `now`: 3月5日, 昨天, 两天前."""
    spellings = _FULL_SPELLINGS + _PARTIAL_SPELLINGS if partial else _FULL_SPELLINGS
    matches = [(match, read) for pattern, read in spellings for match in pattern.finditer(text)]
    end = 0
    for match, read in sorted(matches, key=lambda pair: pair[0].start()):
        if match.start() >= end:
            found = _read(match, read, now)
            end = found.end if found else match.end()
            if found:
                yield found


def find_date(text: str, now: datetime | None = None, *, partial: bool = False) -> date | datetime | None:
    return next((found.value for found in find_dates(text, now, partial=partial)), None)


def in_china(moment: datetime | None = None) -> datetime:
    """The moment, or the present, on China's clock. A naive moment is taken to be on it already."""
    moment = moment or datetime.now(UTC)
    return moment.astimezone(CHINA) if moment.tzinfo else moment.replace(tzinfo=CHINA)


def day_of(value: date | datetime) -> date:
    return in_china(value).date() if isinstance(value, datetime) else value


_Reader = Callable[[re.Match[str], datetime], date | datetime]


def _read(match: re.Match[str], read: _Reader, now: datetime | None) -> FoundDate | None:
    try:
        value = read(match, in_china(now))
    except (ValueError, OverflowError):
        return None
    if value.year not in _YEARS:
        return None
    clock = None if isinstance(value, datetime) else _TIME.match(match.string, match.end())
    if clock and (moment := _at_time(value, clock)):
        return FoundDate(moment, match.start(), clock.end())
    return FoundDate(value, match.start(), match.end())


def _at_time(day: date, clock: re.Match[str]) -> datetime | None:
    minute, second = 30 if clock["half"] else int(clock["minute"] or 0), int(clock["second"] or 0)
    elapsed = timedelta(hours=_hour(clock), minutes=minute, seconds=second)
    if minute > 59 or second > 59 or elapsed > timedelta(days=1) or int(clock["hours"] or 0) > 14:
        return None
    return (datetime.combine(day, time(), _zone(clock)) + elapsed).astimezone(CHINA)


def _hour(clock: re.Match[str]) -> int:
    hour, period = int(clock["hour"]), (clock["meridiem"] or clock["period"] or "").lower()
    if hour == 12:
        return {"a": 0, "凌晨": 0, "晚": 24, "晚上": 24}.get(period, 12)
    afternoon = period in ("p", "下午", "傍晚", "晚", "晚上") or (period == "中午" and hour < 3)
    return hour + 12 if afternoon and hour < 12 else hour


def _zone(clock: re.Match[str]) -> tzinfo:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(-offset if clock["sign"] == "-" else offset)
    return timezone(timedelta(hours=_ZONE_HOURS[clock["zone"].casefold()])) if clock["zone"] else CHINA


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    if text.isascii():
        return _MONTHS.index(text.lower()) + 1
    numeral = text.replace("廿", "二十").replace("卅", "三十").replace("元", "一")
    if numeral.count("十") > 1:  # cn2an fails with a KeyError on some of these
        raise ValueError("not a number")
    import cn2an  # slow to import, and seldom needed

    return int(cn2an.cn2an(numeral, "normal"))


def _calendar_day(match: re.Match[str], now: datetime) -> date:
    digits = match["year"].translate(_HAN_DIGITS)
    year = int(digits)
    if len(digits) == 2:
        year += 2000 if 2000 + year <= now.year + 10 else 1900
    return date(year, _number(match["month"]), _number(match["day"]))


def _day_before_year(match: re.Match[str], now: datetime) -> date:
    month, day = sorted((int(match["first"]), int(match["second"])))
    if month != day and day <= 12:
        raise ValueError("either number could be the month")
    return date(int(match["year"]), month, day)


def _latest_such_day(match: re.Match[str], now: datetime) -> date:
    """Tomorrow still counts as this year, because papers and price lists come out the evening before."""
    month, day = _number(match["month"]), _number(match["day"])
    limit = now.date() + timedelta(days=1)
    return date(limit.year - ((month, day) > (limit.month, limit.day)), month, day)


def _day_of_named_year(match: re.Match[str], now: datetime) -> date:
    return date(now.year - "今去前".index(match["year"]), _number(match["month"]), _number(match["day"]))


def _named_day(match: re.Match[str], now: datetime) -> date:
    return now.date() - timedelta(days=_DAYS_AGO[match["name"]])


def _time_ago(match: re.Match[str], now: datetime) -> date | datetime:
    if not match["unit"]:
        return now
    unit = _SECONDS[match["unit"]]
    moment = now - timedelta(seconds=unit * (0.5 if match["count"] == "半" else _number(match["count"])))
    return moment if unit < _SECONDS["天"] else moment.date()


def _spellings(*pairs: tuple[str, _Reader]) -> list[tuple[re.Pattern[str], _Reader]]:
    return [(re.compile(pattern, re.I), read) for pattern, read in pairs]


_FULL_SPELLINGS = _spellings(
    (
        rf"(?<!\d)(?P<year>\d{{4}})\s?([-/.－／．–—])\s?(?P<month>\d\d?)\s?\2\s?(?P<day>\d\d?){_DAY_ENDS}日?",
        _calendar_day,
    ),
    (
        rf"(?<!\d)(?P<year>[\d〇○零OΟО一二三四五六七八九]{{4}}|\d\d)\s?年\s?{_MONTH_AND_DAY}(?:\s?[日号號])?",
        _calendar_day,
    ),
    (r"(?<![\d.])(?P<first>\d\d?)([-/.])(?P<second>\d\d?)\2(?P<year>\d{4})(?!\d)", _day_before_year),
    (rf"(?<!\d){_DAY}[ -]{_MONTH_NAME},?[ -](?P<year>\d{{4}}|\d\d(?= \d\d:))(?!\d)", _calendar_day),
    (rf"(?<![a-z]){_MONTH_NAME} {_DAY},? (?P<year>\d{{4}})(?!\d)", _calendar_day),
)
_PARTIAL_SPELLINGS = _spellings(
    (rf"(?P<year>[今去前])年{_MONTH_AND_DAY}[日号號]?", _day_of_named_year),
    (rf"(?<!\d){_MONTH_AND_DAY}\s?[日号號]", _latest_such_day),
    (r"(?<![\d/-])(?P<month>\d\d?)[-/](?P<day>\d\d?)(?=\s\d\d?:\d\d)", _latest_such_day),
    (r"(?P<name>今|昨|大?前(?=天))[天日]", _named_day),
    (
        r"刚刚|剛剛|(?<![\d月])(?P<count>\d{1,4}|[一二两三四五六七八九十]{1,3}|半)\s?[个個]?"
        rf"(?P<unit>{'|'.join(_SECONDS)})[钟鐘]?[以之]?前",
        _time_ago,
    ),
)
# In running text these are more often codes and ranges than dates.
_BARE_SPELLINGS = _spellings(
    (r"(?P<year>\d{4}) ?(?P<month>\d\d) ?(?P<day>\d\d)", _calendar_day),
    (r"(?P<month>\d\d?)[-/月](?P<day>\d\d?)", _latest_such_day),
)
_ALL_SPELLINGS = _FULL_SPELLINGS + _PARTIAL_SPELLINGS + _BARE_SPELLINGS
_REWRITES = [
    (re.compile(r"(\d{8})[T ]?(\d\d)(\d\d)(\d\d)(Z|[+-]\d{4})?"), r"\1 \2:\3:\4\5"),  # compact ISO
    (re.compile(r"(\d{8})[T ]?(\d\d)(\d\d)"), r"\1 \2:\3"),
    (re.compile(r"([A-Za-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})"), r"\1 \3 \2"),  # C's and Java's default
]
