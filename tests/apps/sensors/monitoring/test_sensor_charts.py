import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.sensors.models import Channel, Retention, Rule
from shisui.apps.sensors.monitoring import gauging
from shisui.apps.sensors.monitoring.charts import charts
from shisui.apps.sensors.monitoring.periods import ALWAYS, DAY, HOUR, MINUTE, Period
from shisui.apps.sensors.monitoring.summaries import merged
from shisui.apps.sensors.monitoring.traces import Trace, snapped, step_for, trace
from shisui.apps.sensors.storage import correcting, queries, retention
from tests.apps.sensors.monitoring.samples import MARCH, feed, wavy
from tests.support.people import person
from tests.support.sensors import channel, point

pytestmark = pytest.mark.django_db
FIRST_DAY = {"start": "2025-03-01T00:00", "end": "2025-03-02T00:00"}


def lengths(shown, length):
    return [len(stretch) for stretch in trace(shown, Period(MARCH, MARCH + length)).stretches]


def test_a_gap_is_judged_by_the_channels_own_cadence():
    hourly = feed(channel(), wavy(24), every=HOUR)
    minutely = feed(channel(name="快"), [*wavy(60), *[None] * 20, *wavy(60)])
    missed_once = feed(channel(name="慢"), [*wavy(5), None, *wavy(5)], every=10 * MINUTE)
    assert lengths(hourly, DAY) == [24]
    assert lengths(minutely, DAY) == [12, 12]
    assert lengths(missed_once, 6 * HOUR) == [10]


def test_a_change_of_cadence_is_no_gap():
    shown = feed(feed(channel(), wavy(12), every=HOUR), wavy(60), start=MARCH + 11 * HOUR + MINUTE)
    assert len(lengths(shown, DAY)) == 1


def test_a_year_keeps_one_low_reading():
    shown = feed(channel(), [*wavy(500), 2.5, *wavy(500)])
    found = trace(shown, Period(MARCH, MARCH + 365 * DAY))
    assert (found.summary.low, found.summary.count, found.marked) == (2.5, 1001, 1)
    svg = charts([found], Period(MARCH, MARCH + 365 * DAY))[0].svg
    assert 'class="band"' in svg
    assert 'fill="#e07b00"' in svg


def test_a_pruned_day_is_still_one_line(client_as):
    shown = feed(channel(), wavy(1440))
    Retention.objects.create(site=shown.point.site, days=30)
    assert retention.prune().total() == 1440
    assert lengths(shown, DAY) == [24]
    assert "只保留了每小时的汇总" in client_as("enterprise").get(shown.get_absolute_url(), FIRST_DAY).text


def test_hidden_readings_are_counted_but_not_drawn(client_as):
    shown = feed(channel(), [70, 71, *wavy(10), 999])
    correcting.exclude(shown, MARCH, MARCH + 2 * MINUTE)
    Rule.objects.create(channel=shown, high=32.5)
    page = client_as("enterprise").get(shown.get_absolute_url(), FIRST_DAY).text
    assert "另有 3 条读数" in page
    assert "最高 <b>20.2</b>" in page
    assert ">32.5</text>" in page
    assert page.count('warning">已剔除') == 2
    assert not re.search("<style| style=", page)


def test_history_opens_on_its_data_and_can_be_stepped_through(client_as):
    shown, client = feed(channel(), wavy(48), every=HOUR), client_as("enterprise")
    page = client.get(shown.get_absolute_url()).text
    assert "2025-03-01 23:01 ~ 2025-03-02 23:01" in page
    earlier = re.search(r'rel="prev" href="(.+?)#', page)[1].replace("&amp;", "&")
    assert "2025-02-28 23:01 ~ 2025-03-01 23:01" in client.get(shown.get_absolute_url() + earlier).text


@pytest.mark.parametrize(
    ("start", "end", "message"),
    [("2025-03-02", "2025-03-01", "必须晚于"), ("0001-01-01", "9999-12-31", "请检查年份"), ("昨", "", "errorlist")],
)
def test_a_bad_period_is_explained(client_as, start, end, message):
    assert message in client_as("enterprise").get(channel().get_absolute_url(), {"start": start, "end": end}).text


def test_one_unit_shares_a_chart_and_others_are_stacked(client_as):
    chosen = [channel(), channel(name="湿度", quantity="humidity"), channel(name="水温", quantity="water_temperature")]
    query = {"channel": [feed(each, wavy(30)).pk for each in chosen]}
    page = client_as("enterprise").get("/sensors/compare/", query)
    drawn = [[found.channel.name for found, _ in chart.lines] for chart in page.context["charts"]]
    assert drawn == [["温度", "水温"], ["湿度"]]
    first, second = re.findall(r'transform="translate\((.+?)\)', page.text)
    assert first == second


@pytest.mark.parametrize("route", ["compare", "summaries", "export"])
def test_a_neighbours_channel_is_not_found(client_as, route):
    own, neighbours = channel(), channel(point(person("enterprise", "neighbour")), "邻居的")
    client = client_as("enterprise")
    for other in (neighbours.pk, "x", "9" * 30):
        assert client.get(f"/sensors/{route}/", {"channel": [own.pk, other]}).status_code == 404
    assert "邻居的" not in client.get(f"/sensors/{route}/", {"channel": own.pk, "q": "邻居"}).text


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=3),
    st.integers(1, 40).flatmap(lambda power: st.integers(1, 2**power)),
)
def test_any_values_in_any_period_can_be_drawn(values, length):
    period = snapped(Period(MARCH, min(MARCH + length, ALWAYS.end)))
    step = step_for(period)
    buckets = [queries.Bucket(MARCH + at * step, 1, value, value, value, 0) for at, value in enumerate(values)]
    [chart] = charts([Trace(Channel(quantity="other"), step, [buckets], merged(buckets), 0)], period)
    assert "<circle" in chart.svg
    assert not re.search("nan|inf", chart.svg)


def test_a_count_of_hidden_readings_that_was_cut_short_says_so(monkeypatch):
    shown, day = feed(channel(), [999, 20, 999, 21]), Period(MARCH, MARCH + DAY)
    monkeypatch.setattr(gauging, "_MOST_LOOKED_AT", 4)
    assert gauging.left_out([shown.pk], day) == (2, True)
    monkeypatch.setattr(gauging, "_MOST_LOOKED_AT", 3)
    assert gauging.left_out([shown.pk], day) == (1, False)
