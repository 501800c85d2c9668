import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from shisui.apps.sensors.mapping import files
from shisui.apps.sensors.models import Binding, Channel, DataSource
from shisui.engine.errors import InputError
from tests.support.sensors import channel, point, source
from tests.support.uploads import imported, logger_file, stored, submit, upload


@pytest.fixture
def client(client_as):
    return client_as("enterprise")


@pytest.fixture
def mapped(client):
    imported(client, logger_file(), point())
    return DataSource.objects.get()


def mapping_page(client, of):
    return client.post(reverse("sensor-source-map", args=[of.pk]), follow=True)


@pytest.mark.parametrize(("answer", "values"), [("all", [26.5, 27.5]), ("none", [25.5, 26.5])])
def test_the_person_must_say_whether_a_new_formula_applies_to_stored_readings(client, mapped, answer, values):
    page = submit(client, mapping_page(client, mapped), {"温度(℃)": {"formula": "x+1"}}, confirm="")
    assert not Binding.objects.exclude(formula="").exists()
    submit(client, page, confirm="", stored=answer)
    assert (mapped.bindings.first().formula, stored("温度")) == ("x+1", values)


def test_a_made_channel_goes_once_its_readings_have_moved_but_a_chosen_one_stays(client, mapped):
    for target in (channel(name="舍温"), channel(name="东侧")):
        submit(client, mapping_page(client, mapped), {"温度(℃)": {"target": target.pk}}, confirm="", stored="all")
    assert (stored("舍温"), stored("东侧")) == ([], [25.5, 26.5])
    assert not Channel.objects.filter(name="温度").exists()


def test_ignoring_a_column_keeps_its_readings(client, mapped):
    submit(client, mapping_page(client, mapped), {"温度(℃)": {"target": "ignore"}}, confirm="")
    assert (mapped.bindings.first().channel, stored("温度")) == (None, [25.5, 26.5])


def test_a_devices_key_can_be_mapped_before_it_arrives(client):
    pushed = source(kind="push")
    page = submit(client, mapping_page(client, pushed), new_key="Te")
    submit(client, page, {"Te": {"name": "水温", "quantity": "water_temperature", "formula": "x/10"}}, confirm="")
    assert list(pushed.bindings.values_list("key", "formula", "channel__name")) == [("Te", "x/10", "水温")]


def test_a_folder_is_mapped_from_its_sample_and_then_read(client_as, tmp_path_factory):
    client, folder = client_as("administrator"), tmp_path_factory.mktemp("vendor")
    watched = source(kind="folder", options={"path": str(folder)}, is_trusted=True)
    assert mapping_page(client, watched).context["source"] == watched  # back there, since it has no file yet
    (folder / "a.csv").write_text(logger_file(), "gbk")
    submit(client, mapping_page(client, watched), confirm="")
    watched.refresh_from_db()
    assert watched.due_at
    assert [binding.key for binding in watched.bindings.all()] == ["温度(℃)", "湿度(%)"]
    assert (watched.layout["header_row"], stored("温度")) == (2, [])


def test_a_mapping_file_carries_the_mapping_to_another_point(client):
    columns = {"温度(℃)": {"formula": "x/10", "unit": "℉"}, "湿度(%)": {"target": "ignore"}}
    submit(client, upload(client, logger_file(), point()), columns, confirm="")
    first, second = DataSource.objects.get(), source(point(site="2号鸡舍"), secret="sample-secret")
    text = client.get(reverse("sensor-source-file", args=[first.pk])).text
    client.post(
        reverse("sensor-source-file", args=[second.pk]), {"file": SimpleUploadedFile("m", text.encode("gb18030"))}
    )
    second.refresh_from_db()
    assert (files.dump(second), second.layout) == (text, first.layout)
    assert second.bindings.first().channel.point == second.point


def test_a_mapping_file_names_a_channel_at_another_point(client, mapped):
    elsewhere = channel(point(site="2号鸡舍"))
    mapped.bindings.filter(key="温度(℃)").update(channel=elsewhere)
    copy = source()
    files.load(copy, files.dump(mapped).encode())
    assert copy.bindings.first().channel == elsewhere


GOOD = '[[column]]\nkey = "A"\nquantity = "ph"\n[[column]]\n'


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("key = ", "TOML"),
        ("", "column"),
        (GOOD + 'key = "A"\nignore = true', "A"),
        (GOOD + 'key = "B"', "B"),
        (GOOD + 'key = "B"\nquantity = "ph"\nchannel = "A"', "B"),
        (GOOD + 'key = "B"\nquantity = "mood"', "mood"),
        (GOOD + 'key = "B"\nquantity = "ph"\nformula = "x +"', "B"),
        (GOOD + 'key = "B"\nquantity = "ph"\nscale = 2', "scale"),
        (GOOD + 'key = "B"\nquantity = "ph"\npoint = "没有"', "没有"),
        (GOOD + 'key = "B\\u0000"\nignore = true', "B"),
        (GOOD + "key = 3", "key"),
        (GOOD + 'key = "B"\nignore = true\n[layout]\nzone = "Mars"', "Mars"),
    ],
)
def test_a_faulty_mapping_file_names_the_cause_and_changes_nothing(mapped, text, named):
    before = files.dump(mapped)
    with pytest.raises(InputError, match=named):
        files.load(mapped, text.encode())
    assert (files.dump(DataSource.objects.get()), Channel.objects.count()) == (before, 2)
