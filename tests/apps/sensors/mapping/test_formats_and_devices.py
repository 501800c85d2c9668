from datetime import datetime

import pytest
from django.urls import reverse

from shisui.apps.sensors.mapping import importing
from shisui.apps.sensors.models import DataSource
from shisui.engine.tables.writing import excel_bytes
from tests.support.access import access_file
from tests.support.commands import free_port
from tests.support.sensors import point
from tests.support.uploads import stored, submit, upload

ROWS = [(datetime.fromisoformat("2026-03-05 08:00"), 68), (datetime.fromisoformat("2026-03-05 09:00"), 77)]
XML = "".join(f'<row><时间>{time}</时间><温度 unit="℉">{value}</温度></row>' for time, value in ROWS)
LONG = "".join(f"{time},温度,{value},℉\n{time},湿度,60,%\n" for time, value in ROWS)


@pytest.fixture
def client(client_as):
    return client_as("enterprise")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("示例.xlsx", excel_bytes(["时间", "温度(℉)"], ROWS)),
        ("示例.xml", f"<rows>{XML}</rows>".encode()),
        ("示例.csv", f"时间,参数,数值,单位\n{LONG}"),
    ],
    ids=["excel", "xml", "long"],
)
def test_each_format_is_previewed_and_imported_as_proposed(client, name, content):
    page = upload(client, content, point(), name)
    assert [sample.value for sample in page.context["rows"][0]["preview"].samples] == ["20.0", "25.0"]
    submit(client, page, confirm="")
    assert stored("温度") == [20, 25]


def test_an_access_file_is_imported_by_the_worker(client, tmp_path):
    submit(client, upload(client, access_file(tmp_path).read_bytes(), point(), "示例.accdb"), confirm="")
    importing.take_a_turn()
    assert (len(stored("氨气")), len(stored("硫化氢"))) == (48, 48)


@pytest.mark.parametrize(("kind", "typed"), [("mqtt", {"topic": "farm/#"}), ("modbus", {"registers": "温度 40001"})])
def test_a_device_is_added_and_edited_with_the_forms_own_defaults(client_as, kind, typed):
    client = client_as("administrator")
    page = client.get(reverse("sensor-source-add", args=[point().pk]), {"kind": kind})
    submit(client, page, name="示例网关", host="127.0.0.1", port=free_port(), **typed)
    added = DataSource.objects.get()
    assert typed.items() <= added.options.items()
    submit(client, client.get(reverse("sensor-source-edit", args=[added.pk])), **typed, name="示例网关2")
    assert list(DataSource.objects.values_list("name", "options")) == [("示例网关2", added.options)]
