import pytest
from typer.testing import CliRunner

from shisui.cli import sensor_mappings
from tests.support.sensors import binding, channel, point, source


@pytest.fixture
def run(db, monkeypatch):
    monkeypatch.setattr(sensor_mappings, "open_installation", lambda: None)
    return lambda *arguments: CliRunner().invoke(sensor_mappings.mappings, list(map(str, arguments)))


def test_a_mapping_is_exported_from_one_point_and_imported_at_another(run, tmp_path):
    binding(channel(), formula="x/10", of=source(kind="push"))
    other = source(point(site="2号鸡舍"), kind="push")
    (tmp_path / "m.toml").write_text(run("export", "--point", point().code).stdout, "utf-8")
    assert run("import", tmp_path / "m.toml", "--point", other.point.code).exit_code == 0
    assert list(other.bindings.values_list("key", "formula", "channel__point")) == [("T", "x/10", other.point_id)]


def test_a_point_with_several_sources_needs_one_named(run):
    source(name="甲")
    binding(of=source(name="乙"))
    assert "甲, 乙" in str(run("export", "--point", point().code).exception)
    assert 'key = "T"' in run("export", "--point", point().code, "--source", "乙").stdout
