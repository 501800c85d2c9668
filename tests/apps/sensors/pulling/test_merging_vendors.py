import pytest
from django.urls import reverse

from shisui.apps.sensors.models import Channel, DataSource
from shisui.apps.sensors.pulling.poller import poll_here
from shisui.apps.sensors.pulling.schedule import due_sources, read_now
from tests.support.access import access_file
from tests.support.polling import moment
from tests.support.sensors import point
from tests.support.uploads import stored, submit

AMMONIA_MG_PER_PPM = 0.7


def connect(browser, at, kind, columns=None, **options):
    address = f"{reverse('sensor-source-add', args=[at.pk])}?kind={kind}"
    submit(browser, browser.get(address), name=f"示例厂家 {kind}", **options)
    source = DataSource.objects.get(kind=kind)
    proposal = browser.post(reverse("sensor-source-map", args=[source.pk]), follow=True)
    submit(browser, proposal, columns, confirm="")
    return source


def poll_due():
    return [poll_here(source) for source in due_sources()]


@pytest.mark.parametrize("vendor", ["mysql"], indirect=True)
def test_a_mariadb_table_and_an_access_file_are_merged_into_one_house(vendor, folder, client_as):
    browser, house = client_as("administrator"), point()
    vendor.add([(1, moment(0), 680), (2, moment(1), 770)])  # in tenths of a degree Fahrenheit
    access_file(folder)
    table = connect(browser, house, "database", {"温度": {"formula": "x/10", "unit": "℉"}}, **vendor.options)
    connect(browser, house, "folder", path=folder, pattern="*.accdb")

    assert poll_due() == ["", ""]
    assert sorted(Channel.objects.values_list("quantity", "point")) == [
        (quantity, house.pk) for quantity in ("air_temperature", "ammonia", "hydrogen_sulphide")
    ]
    assert stored("温度") == [20, 25]
    assert stored("氨气") == pytest.approx([(5 + row % 24 / 4) * AMMONIA_MG_PER_PPM for row in range(48)], rel=0.02)

    vendor.add([(3, moment(2), 887)])
    read_now(table)
    assert poll_due() == [""]
    assert stored("温度") == [20, 25, 31.5]
    live = browser.get(reverse("sensors")).text
    assert all(shown in live for shown in ("31.5", "氨气", "硫化氢"))
