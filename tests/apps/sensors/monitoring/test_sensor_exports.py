import csv
import io
from datetime import date, datetime

import pytest
from python_calamine import CalamineWorkbook

from shisui.apps.sensors.monitoring import exporting
from shisui.apps.sensors.monitoring.periods import DAY, HOUR, Period
from shisui.apps.sensors.monitoring.summaries import Summary, summaries
from tests.apps.sensors.monitoring.samples import MARCH, feed, wavy
from tests.support.sensors import channel

pytestmark = pytest.mark.django_db


def download(client, channels, **query):
    asked = {"start": "2025-02-01", "end": "2025-04-01", "rows": "readings", "format": "csv"}
    return client.get("/sensors/export/", {"channel": [each.pk for each in channels], **asked, **query})


def test_days_turn_at_midnight_in_china_and_a_month_weighs_each_reading():
    shown = feed(channel(), [10, 20, 22, 999, 24, 30], MARCH - 6 * HOUR, 6 * HOUR)
    period = Period(MARCH - HOUR, MARCH + HOUR)
    assert summaries(shown.pk, period, "day") == {
        date(2025, 2, 28): Summary(10, 10, 10, 1),
        date(2025, 3, 1): Summary(22, 20, 24, 3),
    }
    assert summaries(shown.pk, period, "month")[date(2025, 3, 1)] == Summary(24, 20, 30, 4)


def test_the_summary_page_shows_a_month_of_days_or_a_year_of_months(client_as):
    shown, client = feed(channel(), wavy(40), every=DAY), client_as("enterprise")
    by_day = client.get("/sensors/summaries/", {"channel": shown.pk}).text
    assert "<th>04-09</th>" in by_day
    assert "<th>03-31</th>" not in by_day
    assert "<th>2025-03</th>" in client.get("/sensors/summaries/", {"channel": shown.pk, "by": "month"}).text


def test_excel_holds_local_times_whole_codes_and_no_impossible_value(client_as):
    shown = feed(channel(name="=1+1"), [21.5, 999], MARCH + HOUR)
    file = download(client_as("enterprise"), [shown], format="xlsx").content
    _, good, bad = (
        CalamineWorkbook.from_filelike(io.BytesIO(file)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert good == [
        datetime.fromisoformat("2025-03-01 01:00"),
        "1号鸡舍",
        "1号测点",
        shown.point.code,
        "=1+1",
        shown.unit,
        21.5,
        21.5,
        "",
    ]
    assert bad[-3:] == ["", 999, "超出量程"]


def test_summaries_of_several_channels_go_in_one_file(client_as):
    chosen = [feed(channel(), [20, 21]), feed(channel(name="外温"), [5])]
    file = download(client_as("enterprise"), chosen, rows="month").content.decode("utf-8-sig")
    assert [(row["月份"], row["通道"], row["平均值"]) for row in csv.DictReader(io.StringIO(file))] == [
        ("2025年3月", "温度", "20.5"),
        ("2025年3月", "外温", "5"),
    ]


def test_a_download_past_the_limit_is_refused_with_advice(client_as, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_ROWS", 10)
    monkeypatch.setattr(exporting, "_AT_ONCE", 3)
    shown, client = feed(channel(), wavy(10)), client_as("enterprise")
    assert download(client, [shown]).content.count(b"\n") == 11
    assert "一次最多下载 10 行" in download(client, [feed(shown, wavy(11))]).text
