import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from shisui.apps.sensors.models import Alarm, Watch
from shisui.apps.sensors.monitoring.periods import HOUR, MINUTE, now
from shisui.apps.sensors.monitoring.present import present
from tests.apps.sensors.monitoring.samples import feed, wavy
from tests.support.people import person
from tests.support.sensors import channel, point

pytestmark = pytest.mark.django_db


def test_a_new_farm_is_told_how_to_begin(client_as):
    assert "还没有接入传感器" in client_as("enterprise").get("/sensors/").text


def test_staleness_goes_by_each_channels_cadence():
    last = now() - 90 * MINUTE
    hourly = feed(channel(), wavy(6), last - 5 * HOUR, HOUR)
    minutely = feed(channel(name="快"), wavy(6), last - 5 * MINUTE)
    found = present([hourly, minutely])
    assert [(each.is_stale, each.age) for each in found] == [(False, "90 分钟前"), (True, "90 分钟前")]
    Watch.objects.create(channel=minutely, gaps=[HOUR] * 3)  # delivered in batches
    assert not present([minutely])[0].is_stale


def test_an_impossible_reading_is_named_beside_the_last_good_one(client_as):
    feed(channel(), [21.5, 999], now() - MINUTE)
    page = client_as("enterprise").get("/sensors/").text
    assert "<b>21.5</b>" in page
    assert "最新读数：超出量程" in page


def test_an_alarm_shows_with_its_cause(client_as):
    shown = feed(channel(), [35], now())
    alarm = Alarm.objects.create(
        kind=Alarm.Kind.LIMIT, channel=shown, limit=32, value=35, began_at=timezone.now(), raised_at=timezone.now()
    )
    alarm.channels.add(shown)
    page = client_as("enterprise").get("/sensors/values/").text
    assert "报警中" in page
    assert str(alarm) in page


def test_channels_are_found_by_words_and_kind_among_ones_own(client_as):
    channel(point(site="东塘", kind="pond"), "溶氧")
    channel(point(site="西塘", kind="pond"), "溶氧2")
    channel()
    channel(point(person("enterprise", "neighbour"), site="东塘", kind="pond"), "邻居溶氧")

    def names(role, **query):
        return [each.channel.name for each in client_as(role).get("/sensors/", query).context["values"]]

    assert names("enterprise") == ["溶氧", "溶氧2", "温度"]
    assert names("enterprise", kind="pond") == ["溶氧", "溶氧2"]
    assert names("enterprise", q="东 溶氧") == ["溶氧"]
    assert names("administrator", q="东 溶氧") == ["溶氧", "邻居溶氧"]
    assert names("enterprise", site=point().site_id) == ["温度"]
    assert len(names("enterprise", site="9" * 30)) == 3


def test_queries_do_not_grow_with_channels(client_as):
    client, counts = client_as("administrator"), []
    client.get("/sensors/")  # fills the site's caches
    for numbers in (range(1), range(1, 60)):
        for number in numbers:
            channel(point(site=f"{number}号舍"))
        with CaptureQueriesContext(connection) as made:
            page = client.get("/sensors/")
        counts.append(len(made))
    assert counts[0] == counts[1]
    assert len(page.context["values"]) == 48
