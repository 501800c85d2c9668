import pytest
from django.test import Client

from shisui.apps.accounts import tokens
from shisui.apps.sensors.monitoring.periods import DAY
from tests.apps.sensors.monitoring.samples import feed
from tests.support.people import person
from tests.support.sensors import channel, point

pytestmark = pytest.mark.django_db


@pytest.fixture
def get():
    client = Client(headers={"Authorization": f"Bearer {tokens.issue(person('enterprise'), '示例')}"})
    return lambda route, **query: client.get(f"/api/sensors/{route}", query)


def test_a_token_sees_only_its_own_enterprise(get):
    own = feed(channel(), [21.5])
    neighbours = feed(channel(point(person("enterprise", "neighbour"))), [30])
    for route, pk in (("sites", own.point.site_id), ("points", own.point_id), ("channels", own.pk)):
        assert [item["id"] for item in get(route).json()["items"]] == [pk]
    [latest] = get("latest").json()["items"]
    assert (latest["value"], latest["time"], latest["is_stale"]) == (21.5, "2025-03-01T00:00:00+08:00", True)
    assert get("latest", site=neighbours.point.site_id).json()["items"] == []
    assert {get(f"channels/{neighbours.pk}/{route}").status_code for route in ("readings", "summaries")} == {404}


def test_readings_are_paged_with_none_lost_or_repeated(get):
    route = f"channels/{feed(channel(), [1, 2, 999, 4, 5], every=250).pk}/readings"
    pages = [get(route, limit=2, start="2025-03-01T00:00").json()]
    while pages[-1]["next"]:
        pages.append(get(route, limit=2, start=pages[-1]["next"]).json())
    assert [[item["value"] for item in page["items"]] for page in pages] == [[1, 2], [999, 4], [5]]
    assert pages[1]["items"][0]["marks"] == ["out_of_range"]
    assert get(route, limit=2001).status_code == 422
    assert len(get(route, start="0001-01-01T00:00", end="9999-12-31T23:59").json()["items"]) == 5


def test_summaries_include_the_last_day(get):
    route = f"channels/{feed(channel(), [1, 2, 6], every=DAY).pk}/summaries"
    assert [item["mean"] for item in get(route, until="2025-03-02").json()["items"]] == [1, 2]
    assert get(route, by="month").json()["items"] == [
        {"date": "2025-03-01", "mean": 3, "low": 1, "high": 6, "count": 3}
    ]
