import os
import subprocess
import sys
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.text.dates import CHINA, find_date, find_dates, parse_date

NOW = datetime(2027, 1, 1, 16, 10, tzinfo=UTC)  # ten past midnight on 2 January in China
seeded = settings(derandomize=True, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-04-09", "2026/4/9", "2026.4.9", "20260409", "２０２６－０４－０９", " [2026-04-09] ", "2026 04 09"),
        *("2026年4月9日", "2026 年 04 月 09 号", "26年4月9日", "2026年4月9日 星期四", "去年4月9日", "4月9日", "04-09"),
        *("二〇二六年四月九日", "二○二六年四月九日", "二零二六年四月九日"),
        *("April 9th, 2026", "9 Apr 2026", "09-Apr-2026"),
    ],
)
def test_spellings_of_a_day_give_a_date(text):
    assert parse_date(text, NOW) == date(2026, 4, 9)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-04-09 15:30", "2026-04-0915:30", "2026-04-09T07:30:00Z", "2026-04-09T15:30:00.000+08:00"),
        *("2026-04-08T23:30:00-0800", "2026-04-09T02:30-05:00", "20260409153000", "20260409T073000Z", "1775719800"),
        *("Thu, 09 Apr 2026 07:30:00 GMT", "9 Apr 26 03:30 EDT", "Thu Apr 09 15:30:00 CST 2026", "1775719800000"),
        *("2026年4月9日 下午3点半", "2026年4月9日15时30分", "2026年4月9日（周四）15：30", "Apr 9, 2026 3:30 PM"),
    ],
)
def test_spellings_of_a_moment_give_chinas_time(text):
    assert parse_date(text, NOW).isoformat() == "2026-04-09T15:30:00+08:00"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("两天前", "2026-12-31"),
        ("1周前", "2026-12-26"),
        ("26分钟前", "2027-01-01T23:44:00+08:00"),
        ("半小时前", "2027-01-01T23:40:00+08:00"),
        ("刚刚", "2027-01-02T00:10:00+08:00"),
        ("昨天 08:05", "2027-01-01T08:05:00+08:00"),
        ("前天", "2026-12-31"),
        ("12-31", "2026-12-31"),
        ("01-02", "2027-01-02"),
        ("二〇二五年十二月廿一日", "2025-12-21"),
        ("2026-12-31 24:00:00", "2027-01-01T00:00:00+08:00"),
        ("25/04/2026", "2026-04-25"),
        ("04/25/2026", "2026-04-25"),
    ],
)
def test_incomplete_and_unusual_dates_are_worked_out(text, expected):
    assert parse_date(text, NOW).isoformat() == expected


@pytest.mark.parametrize(
    "text",
    ["", "04/09/2026", "26-04-09", "2026-02-30", "2026年4月", "3.5", "3个月前", "0001-01-01", "2026-04-09 25:00"],
)
def test_what_is_not_one_certain_day_is_refused(text):
    assert parse_date(text, NOW) is None


def test_dates_are_found_in_running_text_with_their_places():
    text = "自2026年4月9日起至2026-05-01 9:00-11:00，单号1202604091，比3月5日涨1.2元"
    assert [text[found.start : found.end] for found in find_dates(text, NOW)] == ["2026年4月9日", "2026-05-01 9:00"]
    assert [found.value for found in find_dates(text, NOW, partial=True)][2:] == [date(2026, 3, 5)]


def test_a_numeral_with_two_tens_is_no_day():
    assert find_date("2026年12月卅卅一日") is None


def test_a_deadline_is_not_read_as_days_ago():
    assert find_date("请于20日前报送", NOW, partial=True) is None


def test_the_hosts_zone_does_not_matter():
    code = "from shisui.engine.text.dates import *; print(parse_date('1775719800'), parse_date('2026-04-09 15:30'))"
    output = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "TZ": "EST5"}, text=True)
    assert output.count("2026-04-09 15:30:00+08:00") == 2


@seeded
@given(st.integers(700_000_000, 4_000_000_000), st.sampled_from([UTC, CHINA]))
def test_iso_moments_come_back_unchanged(seconds, zone):
    moment = datetime.fromtimestamp(seconds, zone)
    assert parse_date(moment.isoformat()) == moment


@seeded
@given(st.lists(st.sampled_from([*"0139-/.:年月日时十廿二〇两半T +", "2026", "2026-04-09 ", "天前", "Sep", "ſep"])))
def test_any_text_gives_a_date_or_nothing(pieces):
    text = "".join(pieces)
    for value in (parse_date(text, NOW), find_date(text, NOW, partial=True)):
        assert value is None or type(value) is date or value.tzinfo is CHINA
