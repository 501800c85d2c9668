from datetime import UTC, datetime

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.readings.layouts.numbers import read_numbers
from shisui.engine.readings.layouts.times import times_of_parts

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
SPELLINGS = {
    "%Y-%m-%d %H:%M:%S": None,
    "%y-%m-%d %H:%M:%S": "ymd",
    "%d.%m.%Y %H:%M:%S": "dmy",
    "%m/%d/%y %I:%M:%S %p": "mdy",
    "%Y年%m月%d日%H时%M分%S秒": None,
    "%Y%m%d%H%M%S": None,
    "%a, %d %b %Y %H:%M:%S GMT": None,
    "%Y-%m-%dT%H:%M:%S%z": None,
}
scraps = st.lists(st.text("0123456789-/.,:+ TZeE年月日时下午pm℃٣", max_size=24), min_size=1, max_size=20)


def read_times(texts, zone="Asia/Shanghai", date_order=None):
    return times_of_parts({"date": pl.Series(texts, dtype=pl.String).str.strip_chars()}, zone, date_order)


@seeded
@given(st.lists(st.integers(0, 3_000_000_000), min_size=1, max_size=20), st.sampled_from(list(SPELLINGS)))
def test_a_written_time_is_read_back(seconds, spelling):
    texts = [datetime.fromtimestamp(each, UTC).strftime(spelling) for each in seconds]
    assert read_times(texts, zone="UTC", date_order=SPELLINGS[spelling]).to_list() == [each * 1000 for each in seconds]


@seeded
@given(st.lists(st.integers(-(10**10), 10**10), min_size=1), st.integers(0, 4), st.sampled_from([",.", ".,", " ,"]))
def test_a_written_number_is_read_back(wholes, places, marks):
    numbers = [whole / 10**places for whole in wholes]
    texts = [f"{number:,.{places}f}".translate(str.maketrans(",.", marks)) for number in numbers]
    assert read_numbers(pl.Series(texts), marks[1]).to_list() == numbers


@seeded
@given(scraps)
def test_a_cell_is_read_alike_whatever_stands_beside_it(texts):
    assert read_times(texts).to_list() == [read_times([text])[0] for text in texts]
    assert read_numbers(pl.Series(texts), ".").to_list() == [read_numbers(pl.Series([text]), ".")[0] for text in texts]


def test_what_is_no_certain_time_is_not_read():
    texts = ["05/03/2024 08:00", "2024-02-30", "2024-03-05 25:00", "2024-03-05 08:61", "3月5日", "昨天", "12.5", ""]
    assert read_times(texts).count() == 0
    assert read_times(["2024-10-27 02:30"], zone="Europe/Berlin").count() == 0  # that hour came twice


def test_a_value_in_another_unit_than_its_column_is_not_read():
    assert read_numbers(pl.Series(["20℃", "21°C", "70℉", "1A"]), ".", one_unit=True).to_list() == [20, 21, None, None]


def test_twelve_at_night_ends_the_day():
    written = ["2024-03-05 晚上12:30", "2024-03-05 晚上11:30", "2024-03-05 凌晨12:30", "2024-03-05 下午12:30"]
    meant = ["2024-03-06 00:30", "2024-03-05 23:30", "2024-03-05 00:30", "2024-03-05 12:30"]
    assert read_times(written).to_list() == read_times(meant).to_list()
