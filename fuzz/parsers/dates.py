from datetime import datetime, timedelta
from itertools import pairwise

from shisui.engine.text.dates import CHINA, find_dates, parse_date

NOW = datetime(2026, 3, 5, 12, tzinfo=CHINA)
SEEDS = [
    "2026-03-05T08:30:00+08:00",
    "二〇二六年三月廿五日（星期三）下午3点半",
    "Thu, 05 Mar 2026 08:30:00 EST",
    "April 5th, 2026 at 8:30 p.m. PST",
    "Sep 5 08:30:00 CST 2026",
    "去年十二月卅一号 晚上12时",
    "两小时前 昨天 25/03/2026 3-5 08:30",
    "20260305083000Z",
    "1772670600000",
]


def check(text):
    found = list(find_dates(text, NOW, partial=True))
    assert all(0 <= each.start < each.end <= len(text) for each in found)
    assert all(first.end <= second.start for first, second in pairwise(found))
    for value in filter(None, [parse_date(text, NOW), *(each.value for each in found)]):
        assert 1899 <= value.year <= 2100
        if isinstance(value, datetime):
            assert timedelta(hours=8) <= value.utcoffset() <= timedelta(hours=9)
        if 1901 < value.year < 2099:
            assert parse_date(value.isoformat(), NOW) == value
