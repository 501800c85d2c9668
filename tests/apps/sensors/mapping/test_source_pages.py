import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from shisui.apps.sensors.models import Binding, DataSource, Import
from shisui.apps.sensors.storage.correcting import recompute
from shisui.apps.sensors.storage.importing import import_file
from shisui.apps.sensors.storage.preparing import source_for
from tests.support.polling import log
from tests.support.sensors import point, source
from tests.support.uploads import imported, logger_file, stored, submit

URL = "ftp://files.example/house1/"


def address(**fields):
    options = {"url": URL, "username": "farm", "host_key": ""}
    return source(kind="address", options=options, secret="sample-secret", cursor={"read": 1}, **fields)


def edited(client, of, **changes):
    submit(client, client.get(reverse("sensor-source-edit", args=[of.pk])), **changes)
    return DataSource.objects.get(pk=of.pk)


@pytest.mark.parametrize("kind", ["folder", "database"])
def test_an_enterprise_cannot_add_change_or_look_into_an_administrators_kind(client_as, kind):
    client, adding = client_as("enterprise"), reverse("sensor-source-add", args=[point().pk])
    assert f"kind={kind}" not in client.get(adding).text
    assert f"kind={kind}" in client_as("administrator").get(adding).text
    assert client.post(f"{adding}?kind={kind}").status_code == 403
    hidden = source(kind=kind, options={"path": "/srv/vendor", "host": "/srv/vendor"}, fault="/srv/vendor is gone")
    Import.objects.create(source=hidden, name="/srv/vendor/a.csv", faults=[[0, "/srv/vendor is gone"]])
    for name in ("edit", "act", "remove", "file", "map"):
        assert client.post(reverse(f"sensor-source-{name}", args=[hidden.pk])).status_code == 403
    for page in (reverse("sensor-sources"), reverse("sensor-source", args=[hidden.pk])):
        assert "/srv/vendor" not in client.get(page).text
        assert "/srv/vendor" in client_as("administrator").get(page).text


@pytest.mark.parametrize("role", ["enterprise", "administrator"])
def test_only_an_administrators_new_source_is_trusted(client_as, role):
    client = client_as(role)
    form = client.get(reverse("sensor-source-add", args=[point().pk]), {"kind": "address"})
    page = submit(client, form, name="示例", interval_seconds=60, url=URL, secret="sample-secret")
    added = DataSource.objects.get()
    assert (added.is_trusted, added.secret, added.interval_seconds) == (role == "administrator", "sample-secret", 60)
    assert page.context["state"].level == "warning"
    assert "sample-secret" not in page.text + client.get(reverse("sensor-source-edit", args=[added.pk])).text


@pytest.mark.parametrize(
    ("role", "was_trusted", "changes", "is_trusted", "secret"),
    [
        ("enterprise", True, {"name": "新名字"}, True, "sample-secret"),
        ("administrator", False, {"name": "新名字"}, False, "sample-secret"),
        ("enterprise", True, {"url": "ftp://files.example/house2/"}, False, ""),
        ("enterprise", False, {"url": "ftp://files.example/house2/"}, False, "sample-secret"),
        ("enterprise", False, {"url": "ftp://other.example/house1/"}, False, ""),
        ("enterprise", False, {"url": "ftp://files.example:2121/house1/"}, False, ""),
        ("administrator", False, {"url": "ftp://other.example/", "secret": "new"}, True, "new"),
    ],
)
def test_trust_and_the_secret_stay_with_the_address_they_were_given_for(
    client_as, role, was_trusted, changes, is_trusted, secret
):
    after = edited(client_as(role), address(is_trusted=was_trusted), **changes)
    assert (after.is_trusted, after.secret, bool(after.cursor)) == (is_trusted, secret, "url" not in changes)
    assert after.name == changes.get("name", "示例数据源")


def test_a_source_is_paused_resumed_and_read_now(client_as):
    client, polled = client_as("enterprise"), address(layout={})
    for action, paused, is_due in (("pause", True, False), ("resume", False, True), ("read", False, True)):
        DataSource.objects.update(due_at=None)
        client.post(reverse("sensor-source-act", args=[polled.pk]), {"action": action})
        polled.refresh_from_db()
        assert (polled.paused, bool(polled.due_at)) == (paused, is_due)


def test_a_removed_sources_readings_can_still_be_recomputed(client_as):
    client = client_as("enterprise")
    imported(client, logger_file(), point())
    DataSource.objects.update(secret="sample-secret", token_hash="a")
    page = client.post(reverse("sensor-source-remove", args=[DataSource.objects.get().pk]), follow=True)
    assert page.context["rows"] == []
    assert list(DataSource.objects.values_list("secret", "token_hash", "paused")) == [("", "", True)]
    binding = Binding.objects.first()
    binding.formula = "x*2"
    recompute(binding, 0, 1 << 50)
    assert stored("温度") == [51, 53]


def test_the_list_asks_no_more_for_more_sources(client_as):
    client, counts = client_as("enterprise"), []
    for site in ("一", "二", "三"):
        source(point(site=site), kind="push")
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("sensor-sources"))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_source_that_never_gave_a_reading_is_removed_outright(client_as):
    client_as("enterprise").post(reverse("sensor-source-remove", args=[address().pk]))
    assert not DataSource.objects.exists()


def test_a_source_filled_from_the_command_line_is_shown_as_working(client_as, tmp_path):
    client, file = client_as("enterprise"), tmp_path / "a.csv"
    file.write_bytes(log(3))
    import_file(source_for(point().code, "示例", file, None, {}), file, file.name)
    assert "暂无数据" not in client.get(reverse("sensor-sources")).text
