import os
import sys
from datetime import datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from shisui.apps.sensors.mapping import importing, kept, source_forms
from shisui.apps.sensors.models import Channel, DataSource, Draft, Import, Upload
from shisui.apps.sensors.storage.queries import span
from shisui.engine.readings.layouts import text_files
from tests.support.people import person
from tests.support.sensors import channel, point
from tests.support.uploads import imported, logger_file, stored, submit, upload


@pytest.fixture
def client(client_as):
    return client_as("enterprise")


def kept_files():
    return list(kept.path_of("").glob("*"))


def into(client, page, source):
    return client.post(page.wsgi_request.path, {"into": source.pk}, follow=True)


def first_time(name):
    return datetime.fromtimestamp(span(Channel.objects.get(name=name).pk)[0] / 1000, timezone.get_default_timezone())


def test_nothing_is_stored_before_the_confirmation_and_no_file_is_left_after_it(client):
    page = upload(client, logger_file(), point())
    assert "25.5" in page.text
    assert not DataSource.objects.exists()
    assert not Channel.objects.exists()
    submit(client, page, confirm="")
    assert (stored("温度"), stored("湿度")) == ([25.5, 26.5], [60, 61])
    assert (kept_files(), Draft.objects.count()) == ([], 0)


def test_the_preview_counts_what_would_be_out_of_range_until_the_formula_is_right(client):
    page = upload(client, logger_file(rows=("255,60", "65486,61")), point())
    assert page.context["rows"][0]["preview"].out_of_range == 2
    page = submit(client, page, {"温度(℃)": {"formula": "int16(x)/10"}, "湿度(%)": {"target": "ignore"}})
    preview = page.context["rows"][0]["preview"]
    assert (preview.out_of_range, [sample.value for sample in preview.samples]) == (0, ["25.5", "-5.0"])
    submit(client, page, confirm="")
    assert [(each.name, stored(each.name)) for each in Channel.objects.all()] == [("温度", [25.5, -5])]


@pytest.mark.parametrize("typed", [{"formula": "x +"}, {"unit": "kg"}, {"name": ""}, {"name": "湿度"}])
def test_a_faulty_column_is_marked_and_stops_the_import(client, typed):
    page = submit(client, upload(client, logger_file(), point()), {"温度(℃)": typed}, confirm="")
    assert sum(bool(each["row"].fault) for each in page.context["rows"]) == 1
    assert not DataSource.objects.exists()


def test_a_column_may_go_to_the_enterprises_other_channels_but_not_to_anothers(client):
    own, other = channel(point(site="2号鸡舍"), "自家"), channel(point(person("enterprise", "neighbour")), "别家")
    page = upload(client, logger_file(), point())
    assert "别家" not in page.text
    submit(client, page, {"温度(℃)": {"target": own.pk}, "湿度(%)": {"target": other.pk}}, confirm="")
    assert (stored("自家"), stored("别家")) == ([25.5, 26.5], [])


def test_a_doubt_must_be_settled(client):
    page = upload(client, "时间,温度(℃)\n03/04/2024 08:00,20\n03/04/2024 09:00,21\n", point())
    page = submit(client, page, confirm="")
    assert not DataSource.objects.exists()
    order = "mdy" if page.context["layout"].initial["date_order"] == "dmy" else "dmy"
    submit(client, submit(client, page, date_order=order), confirm="")
    assert first_time("温度").month == {"mdy": 3, "dmy": 4}[order]


def test_an_assumed_unit_must_be_ticked(client):
    page = submit(client, upload(client, logger_file(header="时间,氨气,湿度(%)"), point()), confirm="")
    assert not DataSource.objects.exists()
    submit(client, page, confirm="", settled=[doubt.mark for doubt in page.context["sheet"].doubts])
    assert len(stored("氨气")) == 2


def test_a_changed_layout_is_previewed_before_it_is_used_and_kept_for_next_time(client):
    page = submit(client, upload(client, logger_file(day=2), point()), zone="Mars", confirm="")
    assert page.context["layout"].errors["zone"]
    page = submit(client, page, zone="UTC", confirm="")
    assert not DataSource.objects.exists()
    submit(client, page, confirm="")
    into(client, upload(client, logger_file(day=1)), DataSource.objects.get())
    assert f"{first_time('温度'):%d %H}" == "01 16"


def test_a_known_file_needs_one_confirmation_even_with_a_longer_title(client):
    imported(client, logger_file(), point())
    page = upload(client, logger_file(day=2, title="示例记录仪导出\n第二次\n"))
    assert len(stored("温度")) == 2
    into(client, page, *page.context["matches"])
    assert (len(stored("温度")), DataSource.objects.count()) == (4, 1)


def test_the_same_logger_in_another_house_gets_the_formulas_and_channels_of_its_own(client):
    first, second = point(), point(site="2号鸡舍")
    submit(client, upload(client, logger_file(), first), {"温度(℃)": {"formula": "x+1"}}, confirm="")
    imported(client, logger_file(day=2, rows=("10,50",)), second)
    assert (stored("温度", first), stored("温度", second)) == ([26.5, 27.5], [11])
    assert [source.point for source in upload(client, logger_file(day=3)).context["matches"]] == [first, second]


def test_another_enterprises_file_is_not_recognised(client, client_as):
    neighbour = person("enterprise", "neighbour")
    imported(client_as(neighbour), logger_file(), point(neighbour))
    point()
    page = upload(client, logger_file())
    assert not page.context["matches"]
    assert into(client, page, DataSource.objects.get()).status_code == 404


def test_a_known_file_whose_unit_has_changed_is_not_imported_unseen(client):
    imported(client, logger_file(header="时间,温度,湿度\n,℃,%"), point())
    page = into(client, upload(client, logger_file(2, "时间,温度,湿度\n,℉,%")), DataSource.objects.get())
    assert "℉" in page.context["sheet"].doubts[0].texts[0]
    assert len(stored("温度")) == 2


def test_two_hundred_columns_are_changed_a_page_at_a_time(client):
    header = ",".join(["时间", *(f"温度{number}(℃)" for number in range(200))])
    page = upload(client, logger_file(header=header, rows=[",".join(["20"] * 200)] * 2), point())
    page = submit(client, page, {"温度0(℃)": {"formula": "x+1"}}, page="10")
    submit(client, page, {"温度199(℃)": {"formula": "x+2"}}, confirm="")
    assert [stored(f"温度{number}")[0] for number in (0, 100, 199)] == [21, 20, 22]


def test_unreadable_rows_are_reported_by_line(client):
    page = imported(client, logger_file(rows=["20,50"] * 12) + "2024-13-45 08:00:00,20,50\n", point())
    assert [line for line, _ in Import.objects.get().faults] == [15]
    assert "第 15 行" in page.text


def test_a_file_that_is_no_table_or_too_large_is_refused_with_the_cause(client, monkeypatch):
    page = submit(client, upload(client, "只是一句话", point()), confirm="")
    assert page.context["sheet"].fault
    monkeypatch.setattr(source_forms, "MAX_FILE_BYTES", 10)
    assert upload(client, logger_file(), point()).context["form"].errors["file"]
    assert not DataSource.objects.exists()


def test_confirming_twice_imports_once(client):
    page = upload(client, logger_file(), point())
    submit(client, page, confirm="")
    submit(client, page, confirm="")
    assert (DataSource.objects.count(), Import.objects.count()) == (1, 1)


def test_a_large_file_waits_for_the_worker_which_goes_on_where_a_killed_one_stopped(client, monkeypatch):
    monkeypatch.setattr(text_files, "CHUNK_BYTES", 10_000)
    monkeypatch.setattr(importing, "AT_ONCE_BYTES", 100)
    monkeypatch.setattr(importing, "TURN_SECONDS", 0)
    times = (datetime.fromisoformat("2024-05-01") + timedelta(minutes=minute) for minute in range(2000))
    page = imported(client, "时间,温度(℃)\n" + "\n".join(f"{time},20" for time in times), point())
    assert "<progress" in page.text
    assert importing.take_a_turn()
    assert 0 < Upload.objects.get().percent < 50
    with monkeypatch.context() as patch:
        patch.setattr(importing, "take", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            importing.take_a_turn()
    assert not importing.take_a_turn()
    Upload.objects.update(due_at=timezone.now())
    while importing.take_a_turn():
        pass
    result = Import.objects.get()
    assert (result.added, result.repeated, kept_files()) == (2000, 0, [])
    assert "<progress" not in client.get(page.wsgi_request.path).text


def test_abandoned_uploads_are_cleared_and_fresh_ones_kept(client):
    old = upload(client, logger_file(), point())
    Draft.objects.update(touched_at=timezone.now() - timedelta(days=2))
    upload(client, logger_file(), point())
    kept.path_of("orphan").touch()
    for path in kept_files():
        os.utime(path, (0, 0))
    kept.clear_abandoned()
    assert [path.name for path in kept_files()] == [Draft.objects.get().file]
    assert client.get(old.wsgi_request.path).url == reverse("sensor-sources")
