import sqlite3
from contextlib import closing

import pytest
from django.urls import reverse

from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping import files, importing
from shisui.apps.sensors.mapping.sources import change_times_from_now, correct_times, save_options, set_layout
from shisui.apps.sensors.models import Channel, DataSource
from shisui.apps.sensors.monitoring.periods import HOUR, moment_of
from shisui.apps.sensors.pulling import schedule
from shisui.apps.sensors.pulling.poller import poll_here
from shisui.apps.sensors.pulling.progress import save_cursor
from shisui.apps.sensors.storage import correcting
from shisui.apps.sensors.storage.importing import import_file
from shisui.apps.sensors.storage.preparing import source_for
from shisui.apps.sensors.storage.queries import buckets, readings
from shisui.engine.errors import InputError
from tests.apps.sensors.storage.samples import give
from tests.support import polling
from tests.support.people import person
from tests.support.sensors import binding, point
from tests.support.uploads import imported, logger_file, stored, submit, upload


@pytest.fixture
def client(client_as):
    return client_as("administrator")


@pytest.fixture
def watched(db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vendor")
    (folder / "a.csv").write_bytes(polling.log(2))
    made = polling.mapped("folder", path=str(folder))
    polling.polled(made)
    made.file = folder / "a.csv"
    return made


def times():
    return [f"{moment_of(each.time):%m-%d %H:%M}" for each in readings(Channel.objects.get(name="温度").pk, 0, 2**42)]


def rezoned(client, source):
    return submit(client, client.post(reverse("sensor-source-map", args=[source.pk]), follow=True), zone="UTC")


def poll_again():
    polling.polled(DataSource.objects.get())


def test_a_corrected_zone_replaces_the_shifted_readings(client, watched):
    page = submit(client, rezoned(client, watched), confirm="")
    assert DataSource.objects.get().layout["zone"] == "Asia/Shanghai"  # until the question is answered
    submit(client, page, confirm="", times="misread")
    correcting.finish_pending()
    poll_again()
    assert times() == ["03-05 08:00", "03-05 08:01"]
    assert [each.count for each in buckets(Channel.objects.get().pk, 0, 2**42, HOUR)] == [2]


def test_a_changed_clock_reads_only_new_rows_in_the_new_zone(client, watched):
    submit(client, rezoned(client, watched), confirm="", times="changed")
    polling.append(watched.file, polling.lines(2, 3))
    poll_again()
    assert times() == ["03-05 00:00", "03-05 00:01", "03-05 08:02"]


def edit(**options):
    source = DataSource.objects.get()
    form = connector_of(source.kind).form(source.options | options, person=person("administrator"), source=source)
    assert form.is_valid()
    save_options(form)


@pytest.mark.parametrize("edited", ["options", "layout"])
def test_a_later_edit_does_not_read_old_rows_by_the_changed_clock(client, watched, edited):
    submit(client, rezoned(client, watched), confirm="", times="changed")
    watched.refresh_from_db()
    if edited == "options":
        edit(pattern="*.csv")
    else:
        set_layout(watched, watched.layout | {"missing": ["-1234"]})
    polling.append(watched.file, polling.lines(2, 3))
    poll_again()
    assert times() == ["03-05 00:00", "03-05 00:01", "03-05 08:02"]


def test_times_found_wrong_after_a_changed_clock_are_all_read_again(watched):
    change_times_from_now(watched, watched.layout | {"zone": "UTC"})
    correct_times(watched, watched.layout | {"zone": "+07:00"}, person("administrator"))
    correcting.finish_pending()
    poll_again()
    assert times() == ["03-05 01:00", "03-05 01:01"]


def test_a_table_keeps_its_place_after_a_changed_clock_until_another_is_named(db, tmp_path_factory):
    path = tmp_path_factory.mktemp("vendor") / "log.db"
    with closing(sqlite3.connect(path)) as vendor, vendor:
        for table, minutes in (("old", (0, 1)), ("new", (2, 3, 4))):
            vendor.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, 时间 TEXT, 温度 REAL)")
            rows = [(str(polling.moment(minute)), polling.value(minute)) for minute in minutes]
            vendor.executemany(f"INSERT INTO {table} VALUES (NULL, ?, ?)", rows)
    being_polled = polling.mapped("database", system="sqlite", host=str(path), table="old", column="id")
    polling.polled(being_polled)
    change_times_from_now(DataSource.objects.get(), being_polled.layout | {"zone": "UTC"})
    save_cursor(being_polled, mark=being_polled.cursor["mark"])
    edit(username="sample-reader")
    poll_again()
    assert times() == ["03-05 00:00", "03-05 00:01"]
    edit(table="new")
    poll_again()
    assert times()[2:] == ["03-05 08:02", "03-05 08:03", "03-05 08:04"]


def test_deleting_waits_for_a_poll_under_way_and_the_next_poll_waits_for_it(client, watched):
    assert schedule.claim(watched.pk, "sample-worker")
    submit(client, rezoned(client, watched), confirm="", times="misread")
    assert len(times()) == 2
    schedule.release("sample-worker", [watched.pk])
    assert not schedule.due_sources()
    correcting.finish_pending()
    assert (times(), list(schedule.due_sources())) == ([], [watched])


def test_a_poll_by_command_does_not_feed_a_deletion_that_is_pending(watched):
    correct_times(watched, watched.layout | {"zone": "UTC"}, person("administrator"))
    assert poll_here(watched) is None
    correcting.finish_pending()
    poll_again()
    assert times() == ["03-05 08:00", "03-05 08:01"]


def test_an_import_by_command_comes_after_a_deletion_that_is_pending(watched):
    correct_times(watched, watched.layout | {"zone": "UTC"}, person("administrator"))
    import_file(watched, watched.file, "a.csv")
    correcting.finish_pending()
    assert times() == ["03-05 08:00", "03-05 08:01"]


def test_an_import_with_a_mapping_file_and_another_zone_can_be_run_again(watched):
    command = (point().code, "示例记录仪", watched.file, files.dump(watched).encode(), {"zone": "UTC"})
    counts = [import_file(source_for(*command), watched.file, "a.csv") for _ in range(2)]
    assert [(each.added, each.repeated) for each in counts] == [(2, 0), (0, 2)]


def test_a_file_uploaded_again_with_the_right_date_order_replaces_the_misread_one(client):
    text = "时间,温度(℃)\n03/04/2024 08:00,20\n03/04/2024 09:00,21\n"
    for order, expected in (("mdy", "03-04"), ("dmy", "04-03")):
        page = upload(client, text, point())
        if source := DataSource.objects.first():
            page = client.post(page.wsgi_request.path, {"check": source.pk}, follow=True)
        page = submit(client, page, date_order=order)
        settled = [doubt.mark for doubt in page.context["sheet"].doubts]
        submit(client, page, confirm="", settled=settled, times="misread")
        correcting.finish_pending()
        importing.take_a_turn()
        assert times() == [f"{expected} 08:00", f"{expected} 09:00"]


def test_a_mapping_file_cannot_shift_stored_readings(watched):
    with pytest.raises(InputError):
        files.load(watched, files.dump(watched).replace("Asia/Shanghai", "UTC").encode())
    assert DataSource.objects.get().layout["zone"] == "Asia/Shanghai"


def test_a_wrong_file_is_taken_out_and_all_else_stays(client):
    imported(client, logger_file(day=1), point())
    source, page = DataSource.objects.get(), upload(client, logger_file(2, rows=("1,2", "3,4")), point(), "错.csv")
    client.post(page.wsgi_request.path, {"into": source.pk})
    give(binding(Channel.objects.get(name="温度")), [30], [(122 * 24 + 8) * 60 + 30])  # another source, at 08:30
    address, period = reverse("sensor-source-delete-readings", args=[source.pk]), source.imports.first().period.query
    assert f"{address}?start={period['start']}" in client.get(reverse("sensor-source", args=[source.pk])).text
    shown = client.get(address, period).context
    assert (shown["count"], [each.name for each in shown["imports"]]) == (4, ["错.csv"])
    assert stored("温度") == [25.5, 26.5, 1, 30, 3]
    client.post(address, period)
    correcting.finish_pending()
    assert (stored("温度"), stored("湿度")) == ([25.5, 26.5, 30], [60, 61])
