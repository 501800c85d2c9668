import io
import re

import pytest
from django.urls import reverse

from shisui.apps.accounts.models import AuditEntry, Organisation
from shisui.apps.sensors.live import push
from shisui.apps.sensors.models import DataSource
from tests.apps.sensors.live.devices import filled, stored
from tests.support.people import person
from tests.support.sensors import binding, channel, source

URL = "/api/sensors/push"


@pytest.fixture
def device(db, client, monkeypatch):
    monkeypatch.setattr(push, "allowances", push.Allowances())
    made = source(kind="push")
    made.token = push.issue_token(made, person("enterprise"))
    made.send = lambda body, kind="application/json", token=made.token: client.post(
        URL, body, kind, headers={"Authorization": f"Bearer {token}"}
    )
    return made


def test_an_untimed_message_is_scaled_and_stamped_on_arrival(device):
    binding(channel(device.point), "Te", device, formula="x/10")
    entries = AuditEntry.objects.count()
    answer = device.send('{"Te":280,"Ph":7.4}').json()
    assert answer == {"added": 2, "repeated": 0, "conflicting": 0, "out_of_range": 0, "unreadable": 0, "faults": []}
    device.refresh_from_db()
    assert (stored(device, "Te"), stored(device, "Ph")) == ([28], [7.4])
    assert stored(device, "Te", "time") == [pytest.approx(device.read_at.timestamp() * 1000, abs=60_000)]
    assert (AuditEntry.objects.count(), device.imports.count()) == (entries, 0)


def test_resending_adds_nothing_and_times_are_in_the_sources_zone(device):
    assert filled(device, zone="北京").errors.keys() == {"zone"}
    filled(device, zone="UTC")
    answers = [device.send({"time": "2026-01-01 00:00:00", "a": value}).json() for value in (1, 1, 2)]
    assert [(each["added"], each["repeated"], each["conflicting"]) for each in answers] == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]
    assert stored(device, "a", "time") == [1_767_225_600_000]


def test_two_pushes_in_one_millisecond_are_both_kept(device, monkeypatch):
    monkeypatch.setattr("shisui.apps.sensors.monitoring.periods.now", lambda: 1_767_225_600_000)
    device.send({"a": 1})
    device.send({"a": 2})
    assert stored(device, "a") == [1, 2]


def test_a_gateway_that_can_only_be_given_an_address(device, client, caplog):
    client.post(f"{URL}?token={device.token}", "a=1", "application/x-www-form-urlencoded")
    client.post(f"{URL}?token={device.token}", '{"a":2}', "application/x-www-form-urlencoded")
    assert "no-store" in client.get(f"{URL}?a=3&token={device.token}")["Cache-Control"]
    caplog.set_level("DEBUG", "django")
    assert client.get(f"{URL}?token={device.token}").status_code == 400
    assert stored(device, "a") == [1, 2, 3]
    assert URL in caplog.text
    assert device.token not in caplog.text


def test_faults_are_answered_shown_and_gathered_in_one_report(device):
    assert device.send('{"a":').status_code == 400
    assert "broken" in DataSource.objects.get().fault
    assert "clock is wrong" in device.send({"time": "1970-01-01 00:00:09", "a": 1}).json()["detail"]
    for _ in range(3):
        answer = device.send({"a": 1, "b": "NaN"}).json()
    assert (answer["added"], answer["unreadable"], len(answer["faults"])) == (1, 1, 1)
    report = device.imports.get()
    assert (report.unreadable, len(report.faults)) == (4, 2)
    device.send({"a": 1})
    assert DataSource.objects.get().fault == ""


def test_refusals_say_why_and_store_nothing(device):
    assert {device.send({"a": 1}, token=token).status_code for token in ("", "device_0")} == {401}
    assert device.send("1" * 2_000_001).status_code == 413
    DataSource.objects.update(paused=True)
    assert "paused" in device.send({"a": 1}).json()["detail"]
    Organisation.objects.update(suspended=True)
    refusal = device.send({"a": 1})
    assert (refusal.status_code, "suspended" in refusal.json()["detail"]) == (403, True)
    assert stored(device, "a") == []


def test_the_rate_limit_costs_no_write(device, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(push, "MOST_REQUESTS_A_MINUTE", 2)
    assert [device.send({"a": 1}).status_code for _ in range(2)] == [200, 200]
    with django_assert_num_queries(1):
        refusal = device.send({"a": 1})
    assert (refusal.status_code, 0 < int(refusal["Retry-After"]) <= 60) == (429, True)


def test_coming_back_to_a_tokens_page_leads_to_its_source(device, client_as):
    page = f"/sensors/sources/{device.pk}/"
    assert client_as("administrator").get(f"{page}token/").url == page
    assert device.send({"a": 1}).status_code == 200


def test_a_token_is_shown_once_stored_hashed_and_replaceable(device, client_as):
    owner = client_as("enterprise")
    token = re.search(r"Bearer (device_\w+)", owner.post(reverse("sensor-token", args=[device.pk])).text)[1]
    assert token not in str(DataSource.objects.values().get()) + str(list(AuditEntry.objects.values()))
    page = owner.get(reverse("sensor-source", args=[device.pk])).text
    assert (URL in page, token in page) == (True, False)
    assert [device.send({"a": 1}, token=each).status_code for each in (device.token, token)] == [401, 200]
    assert owner.get("/api/prices/products", headers={"Authorization": f"Bearer {token}"}).status_code == 401


def test_a_wrong_clock_can_be_ignored(device):
    assert device.send({"timestamp": 86123, "a": 1}).status_code == 400
    filled(device, ignores_clock=True)
    device.send({"timestamp": 86123, "a": 2})
    assert stored(device, "a") == [2]


def test_a_body_of_unstated_length_is_read(device, client):
    body = {"wsgi.input": io.BytesIO(b"a=1"), "HTTP_TRANSFER_ENCODING": "chunked"}
    assert client.generic("POST", f"{URL}?token={device.token}", **body).json()["added"] == 1
