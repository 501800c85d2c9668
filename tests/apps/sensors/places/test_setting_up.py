import numpy as np
import pytest
from django.urls import reverse

from shisui.apps.sensors.models import Channel, Point, Site
from shisui.apps.sensors.places.channels import channel_for
from shisui.apps.sensors.storage.intake import take
from shisui.apps.sensors.storage.queries import readings
from shisui.engine.readings.batch import Batch, Series
from shisui.engine.readings.quality import Flag
from tests.support.people import person
from tests.support.sensors import binding, channel, point

NOON = 1_750_000_000_000


@pytest.fixture
def farm(client_as):
    return client_as("enterprise")


def post(client, route, *args, **fields):
    return client.post(reverse(route, args=args), fields)


def errors(response):
    return set(response.context["form"].errors)


def with_a_reading(of, value=50.0):
    bound = binding(of)
    take(bound.source, Batch([Series(bound.key, np.array([NOON]), np.array([value]))]))
    bound.delete()
    return of


def test_an_enterprise_adds_sites_only_for_itself(farm):
    other = person("enterprise", "neighbour").organisation
    post(farm, "sensor-site-add", name="东塘", kind="pond", enterprise=other.pk)
    assert Site.objects.get().enterprise == person("enterprise").organisation
    assert errors(post(farm, "sensor-site-add", name="东塘", kind="pond")) == {"name"}


def test_an_administrator_chooses_the_enterprise_once(client_as):
    administrator, first, second = client_as("administrator"), person("enterprise"), person("enterprise", "second")
    post(administrator, "sensor-site-add", name="东塘", kind="pond", enterprise=first.organisation_id)
    fields = {"name": "西塘", "kind": "pond", "enterprise": second.organisation_id}
    post(administrator, "sensor-site-edit", Site.objects.get().pk, **fields)
    assert Site.objects.get(name="西塘").enterprise == first.organisation
    assert "西塘" in client_as(first).get(reverse("sensor-setup")).text
    assert "西塘" not in client_as(second).get(reverse("sensor-setup")).text


def test_codes_are_composed_from_a_county_with_a_network_for_each_site(farm):
    enterprise = person("enterprise").organisation
    east, west = (Site.objects.create(enterprise=enterprise, name=name, kind="pond") for name in ("东塘", "西塘"))
    for site, name in ((east, "甲"), (west, "甲"), (east, "乙")):
        post(farm, "sensor-point-add", site.pk, name=name, county="山东寿光")
    assert [each.code for each in east.points.all()] == ["370783010001000001", "370783010001000002"]
    assert west.points.get().code == "370783010002000001"
    assert "山东省潍坊市寿光市" in farm.get(reverse("sensor-point-add", args=[west.pk])).text


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"county": "朝阳区"}, "county"),
        ({"county": "山东"}, "county"),
        ({}, "county"),
        ({"code": "3.70783E+17"}, "code"),
        ({"code": "370783010001000001"}, "code"),
        ({"code": "110108 02 0001 000001"}, "code"),
        ({"county": "寿光", "name": "1号测点"}, "name"),
    ],
)
def test_a_point_that_cannot_be_added_says_why(farm, fields, wrong):
    assert errors(post(farm, "sensor-point-add", point().site_id, **{"name": "新测点", **fields})) == {wrong}


def test_a_typed_code_is_tidied_and_survives_a_renaming(farm):
    post(farm, "sensor-point-add", point().site_id, name="甲", code="３７０７８３ 02 0007 000009")
    added = Point.objects.get(code="370783020007000009")
    post(farm, "sensor-point-edit", added.pk, name="乙", code=added.code)
    assert Point.objects.get(code=added.code).name == "乙"


def test_only_a_real_change_of_county_gives_a_new_code(farm):
    moved = point()
    for county, code in (("海淀", moved.code), ("寿光", "370783020001000001")):
        post(farm, "sensor-point-edit", moved.pk, name="甲", county=county, code=moved.code)
        assert Point.objects.get().code == code


def test_a_points_page_lists_its_sources_and_channels(farm):
    page = farm.get(binding().channel.point.get_absolute_url()).text
    assert all(words in page for words in ("北京市海淀区", "示例数据源", "-40 ~ 80"))


def test_an_administrator_is_offered_each_enterprise(client_as):
    enterprise = person("enterprise").organisation
    page = client_as("administrator").get(reverse("sensor-site-add")).text
    assert f'<option value="{enterprise.pk}">{enterprise.name}</option>' in page


def test_a_new_channel_has_its_quantitys_range(farm):
    post(farm, "sensor-channel-add", point().pk, name="酸碱度", quantity="ph")
    assert Channel.objects.values_list("low", "high").get() == (0, 14)


def test_a_changed_range_flags_stored_readings_again(farm):
    held = with_a_reading(channel())
    for high, flags in ((45, Flag.OUT_OF_RANGE), ("", 0)):
        post(farm, "sensor-channel-edit", held.pk, name="温度", quantity="air_temperature", low=0, high=high)
        assert readings(held.pk, 0, NOON + 1)[0].flags == flags
    fields = {"name": "温度", "quantity": "air_temperature", "low": 9, "high": 1}
    assert errors(post(farm, "sensor-channel-edit", held.pk, **fields)) == {"high"}


@pytest.mark.parametrize(
    ("old", "new", "is_allowed"),
    [
        ("air_temperature", "water_temperature", True),
        ("air_temperature", "humidity", False),
        ("ammonia", "hydrogen_sulphide", False),
        ("other", "ammonia", False),
    ],
)
def test_a_quantity_changes_only_if_the_stored_numbers_stay_true(farm, old, new, is_allowed):
    held = with_a_reading(channel(quantity=old))
    post(farm, "sensor-channel-edit", held.pk, name="温度", quantity=new, low=-40, high=80)
    assert Channel.objects.get().quantity == (new if is_allowed else old)


def test_an_empty_channel_takes_any_quantity_with_its_range(farm):
    post(farm, "sensor-channel-edit", channel().pk, name="湿度", quantity="humidity", low=-40, high=80)
    assert Channel.objects.values_list("quantity", "low", "high").get() == ("humidity", 0, 100)


def test_only_what_is_empty_is_removed(farm):
    held, spare = with_a_reading(channel()), channel(point(site="空舍"))
    for each in (held, spare):
        post(farm, "sensor-channel-remove", each.pk)
        post(farm, "sensor-point-remove", each.point_id)
        post(farm, "sensor-site-remove", each.point.site_id)
    assert (Channel.objects.get(), Point.objects.get(), Site.objects.get()) == (held, held.point, held.point.site)


def test_a_channel_is_reused_only_for_the_same_quantity(db):
    name = "长" * 100
    first, second = channel_for(point(), name, "ph"), channel_for(point(), name, "humidity")
    assert second.name == "长" * 96 + " (2)"
    assert (channel_for(point(), name, "ph"), channel_for(point(), name, "humidity")) == (first, second)


def test_a_value_is_shown_to_its_quantitys_precision():
    assert Channel(quantity="air_temperature").shown(-0.04) == "0.0"
    assert Channel(quantity="other").shown(0.00012) == "0.00012"


@pytest.mark.parametrize(("role", "is_linked"), [("enterprise", True), ("administrator", True), ("farmer", False)])
def test_the_desk_and_masthead_lead_keepers_to_their_farms(client_as, role, is_linked):
    page = client_as(role).get(reverse("desk")).text
    assert (f'href="{reverse("sensors")}"' in page, reverse("sensor-setup") in page) == (is_linked, is_linked)
