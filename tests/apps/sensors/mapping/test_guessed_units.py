import pytest
from django.urls import reverse

from shisui.apps.sensors.live import push
from shisui.apps.sensors.models import Channel
from tests.support import polling
from tests.support.people import person
from tests.support.sensors import source
from tests.support.uploads import stored, submit

UNCONFIRMED = "单位待确认"


@pytest.fixture
def client(client_as):
    return client_as("enterprise")


@pytest.fixture
def gateway(client):
    made = source(kind="push")
    headers = {"Authorization": f"Bearer {push.issue_token(made, person('enterprise'))}"}
    client.post("/api/sensors/push", {"id": 17, "记录号": 5, "NH3": 10}, "application/json", headers=headers)
    return made


def pages(client, gateway):
    addresses = [reverse("sensors"), reverse("sensor-sources"), reverse("sensor-source", args=[gateway.pk])]
    return [client.get(address).text for address in (*addresses, Channel.objects.get().get_absolute_url())]


def test_a_devices_number_or_counter_is_no_channel(gateway):
    assert dict(gateway.bindings.values_list("key", "channel__quantity")) == {"记录号": None, "NH3": "ammonia"}


def test_an_assumed_unit_is_shown_wherever_its_values_are_until_it_is_confirmed(client, gateway):
    assert all(UNCONFIRMED in page for page in pages(client, gateway))
    client.post(reverse("sensor-source-act", args=[gateway.pk]), {"action": "settle"})
    assert not any(UNCONFIRMED in page for page in pages(client, gateway))


def test_correcting_an_assumed_unit_mends_the_stored_values(client, gateway):
    page = client.post(reverse("sensor-source-map", args=[gateway.pk]), follow=True)
    assert len(page.context["sheet"].doubts) == 1
    submit(client, page, {"NH3": {"unit": "mg/m3"}}, confirm="", stored="all")
    assert stored("NH3") == [10]
    assert not any(UNCONFIRMED in page for page in pages(client, gateway))


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (
            "time,humidity\n,%\n2026-03-05 08:00,60\n2026-03-05 09:00,61\n",
            "time,humidity,temp\n,%,°F\n2026-03-05 10:00,60,68\n2026-03-05 11:00,61,77\n",
        ),
        (
            "time,parameter,value,unit\n2026-03-05 08:00,humidity,60,%\n2026-03-05 08:00,co2,600,ppm\n",
            "time,parameter,value,unit\n2026-03-05 10:00,temp,68,°F\n2026-03-05 11:00,temp,77,°F\n",
        ),
    ],
)
def test_a_column_that_appears_later_keeps_the_unit_written_apart_from_it(db, tmp_path_factory, first, later):
    folder = tmp_path_factory.mktemp("vendor")
    (folder / "a.csv").write_text(first)
    watched = polling.mapped("folder", path=str(folder))
    (folder / "b.csv").write_text(later)
    assert polling.polled(watched) == [20, 25]
