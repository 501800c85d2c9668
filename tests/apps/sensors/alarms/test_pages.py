import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from shisui.apps.accounts.desk import items_for
from shisui.apps.notify.models import Channel, Delivery, Destination
from shisui.apps.sensors.apps import ALARM_TOPIC
from shisui.apps.sensors.models import Alarm, Roster, Rule, Watch
from tests.apps.notify.services import Robot
from tests.support import sensors
from tests.support.people import person
from tests.support.uploads import submit


@pytest.fixture
def browser(pond, client_as):
    return client_as(pond.owner)


def add(browser, channel, **fields):
    return browser.post(reverse("sensor-rule-add", args=[channel.pk]), {"hold_minutes": 0, **fields}, follow=True)


def waiting(who):
    return next(
        item.count for item in items_for(who) if item.url == reverse("sensor-alarms") and item.count is not None
    )


def test_a_limit_typed_in_ppm_is_kept_in_the_channels_unit_and_edited_as_typed(pond, browser):
    add(browser, sensors.channel(pond.point, "氨气", "ammonia", 0, 700), high=20, unit="ppm")
    rule = Rule.objects.get()
    assert 13.9 < rule.high < 15.3
    form = browser.get(reverse("sensor-rule-edit", args=[rule.pk])).context["form"]
    assert (form["high"].value(), form["unit"].value()) == (20, "ppm")


@pytest.mark.parametrize(
    "fields", [{}, {"low": 5, "high": 4}, {"low": "nan"}, {"high": 50}, {"low": 0}, {"low": 3, "unit": "℃"}, {"low": 4}]
)
def test_a_rule_that_cannot_work_or_is_already_there_is_refused(pond, browser, fields):
    pond.rule(low=4)
    assert add(browser, pond.oxygen, **fields).context["form"].errors
    assert Rule.objects.count() == 1


def test_starting_limits_are_offered_as_second_hand(pond, browser):
    address = reverse("sensor-rule-add", args=[pond.oxygen.pk])
    page = browser.get(address).text
    assert 'href="?low=3"' in page
    assert "转引" in page
    assert browser.get(f"{address}?low=3").context["form"]["low"].value() == "3"


def test_saving_an_alarm_that_reaches_nobody_outside_says_so(pond, browser):
    page = add(browser, pond.oxygen, low=3).text
    assert "叫不醒" in page
    assert f'href="{reverse("channels")}"' in page
    robot = Destination.objects.create(kind="wecom", address="https://example.org/sample")
    Channel.objects.create(owner=pond.owner, destination=robot, topics=[ALARM_TOPIC], is_confirmed=True)
    assert "叫不醒" not in add(browser, pond.oxygen, low=4).text


def test_one_tap_acknowledges_and_the_first_person_stays_on_record(pond, browser, client_as):
    pond.rule()
    pond.report(2)
    address = pond.owner.inbox.get().path
    assert waiting(pond.owner) == 1
    browser.post(address, {"note": "<b>已开增氧机"})
    page = client_as(pond.colleague()).post(address, {"note": "晚到"}, follow=True).text
    assert "&lt;b&gt;已开增氧机" in page
    assert (Alarm.objects.get().acknowledged_by, waiting(pond.owner)) == (pond.owner, 0)


def test_an_alarm_that_came_and_went_in_the_night_awaits_acknowledgement_for_a_day(pond, browser):
    pond.rule()
    pond.report(2, 6, 6, every=10)
    assert (waiting(pond.owner), len(browser.get(reverse("sensor-alarms")).context["page"])) == (1, 1)
    pond.pass_time(1441)
    assert (waiting(pond.owner), len(browser.get(reverse("sensor-alarms")).context["page"])) == (0, 0)
    assert "溶解氧降至" in browser.get(reverse("sensor-alarms"), {"history": 1}).text


def test_the_list_says_when_nothing_is_being_checked(pond, browser):
    pond.report(6)
    assert "后台检查已停止" not in browser.get(reverse("sensor-alarms")).text
    pond.pass_time(6, is_worker_down=True)
    assert "后台检查已停止" in browser.get(reverse("sensor-alarms")).text


def test_a_mute_needs_an_end_in_the_future_and_can_be_ended(pond, browser):
    address = reverse("sensor-rules-site-mute", args=[pond.site.pk])
    assert browser.post(address, {"until": "2026-07-02T01:00"}).context["form"].errors
    assert "暂停通知到 07-02 06:00" in browser.post(address, {"until": "2026-07-02T06:00"}, follow=True).text
    browser.post(address, {"unmute": 1})
    assert Watch.objects.get().muted_until is None


def test_only_those_who_may_see_the_farm_can_be_named(pond, browser):
    address, second = reverse("sensor-rules-roster", args=[pond.site.pk]), sensors.point(site="2号塘").site
    outsider = person("enterprise", "sample-neighbour")
    assert browser.post(address, {"first": outsider.pk, "escalate_minutes": 5}).context["form"].errors
    browser.post(address, {"first": pond.owner.pk, "escalate_minutes": 5, "for_all_sites": "on"})
    assert Roster.objects.get(site=second).first.get() == pond.owner
    assert browser.get(address).context["form"]["first"].value() == [pond.owner.pk]


def test_the_api_lists_and_acknowledges_only_a_farms_own_alarms(pond, browser, client_as):
    pond.rule()
    pond.report(2)
    [alarm] = browser.get("/api/sensors/alarms").json()["items"]
    assert (alarm["kind"], alarm["value"], alarm["channels"]) == ("limit", 2, [pond.oxygen.pk])
    address = f"/api/sensors/alarms/{alarm['id']}/acknowledge"
    neighbour = client_as(person("enterprise", "sample-neighbour"))
    assert neighbour.get("/api/sensors/alarms?show=all").json()["items"] == []
    assert neighbour.post(address, {}, "application/json").status_code == 404
    assert browser.post(address, {"note": "\0"}, "application/json").status_code == 422
    answer = browser.post(address, {"note": "已处理"}, "application/json").json()
    assert (answer["acknowledged_by"], answer["note"]) == (pond.owner.display_name, "已处理")
    assert browser.get("/api/sensors/alarms?show=unacknowledged").json()["items"] == []


def test_queries_do_not_grow_with_alarms_or_rules(pond, browser):
    pages = [reverse("sensor-alarms"), reverse("sensor-rules-site", args=[pond.site.pk]), "/api/sensors/alarms"]

    def queries_with(keys):
        Rule.objects.bulk_create(Rule(channel=pond.probe(key), low=3) for key in keys)
        pond.report(2, keys=keys)
        with CaptureQueriesContext(connection) as queries:
            assert {browser.get(page).status_code for page in pages} == {200}
        return len(queries)

    assert queries_with("a") >= queries_with("bcdef")


def test_a_robot_added_with_the_forms_defaults_gets_alarms(pond, browser, website):
    page = browser.get(reverse("channel-add", args=["wecom"]))
    submit(browser, page, address=Robot(website, "wecom").url)
    assert "叫不醒" not in add(browser, pond.oxygen, low=3).text
    pond.report(2)
    assert Delivery.objects.filter(destination=Channel.objects.get().destination).count() == 1
