import csv
import io

import pytest
from typer.testing import CliRunner

from shisui.apps.sensors.monitoring import exporting
from shisui.apps.sensors.monitoring.periods import DAY
from shisui.cli import sensor_exporting
from shisui.cli.main import app
from tests.apps.sensors.monitoring.samples import feed
from tests.support.sensors import channel, point


@pytest.fixture
def export(db, monkeypatch):
    monkeypatch.setattr(sensor_exporting, "open_installation", lambda: None)
    return lambda *options: CliRunner().invoke(app, ["sensors", "export", *map(str, options)])


def values(content, column="数值"):
    return [row[column] for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))]


def test_readings_are_printed_past_the_limit_of_a_download(export, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_ROWS", 1)
    first, second = feed(channel(), [1, 2, 3], every=DAY), feed(channel(point(name="2号测点")), [4])
    assert values(export().stdout_bytes) == ["1", "2", "3", "4"]
    assert values(export("--channel", first.pk, "--until", "2025年3月2日").stdout_bytes) == ["1", "2"]
    assert values(export("--point", second.point.code, "--rows", "day").stdout_bytes, "平均值") == ["4"]


def test_a_file_is_written_once_and_mistakes_are_named(export, tmp_path):
    feed(channel(), [1])
    export("--output", tmp_path / "a.csv")
    assert "File exists" in str(export("--output", tmp_path / "a.csv").exception)
    assert values((tmp_path / "a.csv").read_bytes()) == ["1"]
    assert "no channel for 99999" in str(export("--channel", 99999).exception)
    assert ".xlsx or .csv" in str(export("--output", tmp_path / "a.txt").exception)
