from contextlib import suppress

import polars as pl

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.message_times import time_of
from shisui.engine.readings.layouts.times import times_of_parts

ARRIVED = 1_800_000_000_000
YEAR = 366 * 86_400_000
SEEDS = [
    "2026-03-05 08:30:00.250",
    "05/03/26 8:30 PM",
    "2026年3月5日 下午8时30分",
    "20260305T083000+0800",
    "Thu Mar 5 08:30:00 UTC 2026",
    "1772670600.5",
    "46086.354",
    "2026/3/5\n08:30",
]


def check(text):
    lines = text.split("\n")
    times = times_of_parts(
        {"date": pl.Series(lines, dtype=pl.String).str.strip_chars()},
        "Europe/Berlin",
        (None, "dmy", "mdy", "ymd")[len(text) % 4],
    )
    assert len(times) == len(lines)
    assert all(-71 * YEAR < time < 131 * YEAR for time in times.drop_nulls())
    with suppress(InputError):
        assert 30 * YEAR < time_of(tuple(lines), "Asia/Shanghai", ARRIVED) < ARRIVED + YEAR
