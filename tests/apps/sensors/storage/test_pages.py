import pytest
from django.urls import reverse

from shisui.apps.sensors.models import Retention
from shisui.apps.sensors.storage import personal
from tests.apps.sensors.storage.samples import give, stored
from tests.support.people import person
from tests.support.sensors import binding

PERIOD = {"start": "2024-01-01T00:01", "end": "2024-01-01T00:02", "reason": "清洗<探头>"}


@pytest.fixture
def bound(db):
    made = binding()
    give(made, [20, 21, 22])
    return made


def test_excluding_needs_a_reason_and_is_remembered(client_as, bound):
    client, page = client_as("enterprise"), reverse("sensor-corrections", args=[bound.channel_id])
    client.post(page, PERIOD | {"action": "exclude", "reason": ""})
    assert stored(bound.channel, "flags") == [0, 0, 0]
    shown = client.post(page, PERIOD | {"action": "exclude"}, follow=True).text
    assert stored(bound.channel, "flags") == [0, 2, 0]
    assert "清洗&lt;探头&gt;" in shown
    assert "2024-01-01 00:01 – 2024-01-01 00:02" in shown
    personal.erase(person("enterprise"))
    assert "清洗&lt;探头" not in client.get(page).text


@pytest.mark.parametrize(("option", "formula"), [({}, ""), ({"from_now_on": "on"}, "x + 3.5")])
def test_a_recompute_is_previewed_first(client_as, bound, option, formula):
    client, page = client_as("enterprise"), reverse("sensor-corrections", args=[bound.channel_id])
    form = PERIOD | option | {"binding": bound.pk, "formula": "x + 3.5"}
    assert "errorlist" not in (shown := client.post(page, form | {"action": "preview"}).text)
    assert "24.5" in shown
    assert "notice error" in client.post(page, form | {"action": "recompute", "unit": "kg"}).text
    assert stored(bound.channel) == [20, 21, 22]
    client.post(page, form | {"action": "recompute"})
    assert stored(bound.channel) == [20, 24.5, 22]
    assert bound.source.bindings.get().formula == formula


def test_only_a_previewed_retention_rule_is_saved(client_as, bound):
    client, page = client_as("enterprise"), reverse("sensor-retention", args=[bound.channel.point.site_id])
    previewed = client.post(page, {"scope": "site", "days": 90, "action": "preview"}).context
    assert previewed["estimate"] == 3
    client.post(page, {"scope": "site", "days": 30, "action": previewed["previewed"]})
    assert not Retention.objects.exists()
    client.post(page, {"scope": "site", "days": 90, "action": previewed["previewed"]})
    assert Retention.objects.get().days == 90
    client.post(page, {"action": "follow"})
    assert not Retention.objects.exists()


def test_following_the_enterprises_rule_is_previewed_too(client_as, bound):
    site = bound.channel.point.site
    client, page = client_as("enterprise"), reverse("sensor-retention", args=[site.pk])
    Retention.objects.bulk_create([Retention(enterprise=site.enterprise, days=30), Retention(site=site, days=None)])
    shown = client.post(page, {"scope": "site", "action": "follow"})
    assert Retention.objects.count() == 2
    assert shown.context["estimate"] == 3
    client.post(page, {"scope": "enterprise", "days": 365, "action": shown.context["previewed"]})
    assert Retention.objects.count() == 2
    client.post(page, {"scope": "enterprise", "days": 30, "action": shown.context["previewed"]})
    assert (Retention.objects.get().site, Retention.objects.get().days) == (None, 30)
