import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import psycopg
import pytest

CODE = "110108020001000001"
LAYOUT = '[layout]\ntime_columns = ["time"]\ndate_order = "dmy"\n'
SET_UP = f"""
from shisui.site.startup import open_installation
open_installation()
from shisui.apps.accounts.models import Organisation
site = Organisation.objects.create(name="示例养殖场", kind="enterprise").sites.create(name="1号鸡舍", kind="house")
site.points.create(name="1号测点", code="{CODE}")
"""


@pytest.fixture
def farm(shisui):
    subprocess.run([sys.executable, "-c", SET_UP], env=shisui.environment, check=True)
    return shisui


def ask(farm, sql):
    url, file = farm.variables.get("SHISUI_DATABASE_URL"), farm.folder / "readings.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as db:
        return db.execute(sql).fetchone()


def test_a_file_is_imported_converted_and_listed_with_its_faults(farm, tmp_path):
    file = tmp_path / "一月.csv"
    rows = ["时间,温度(°F)", *(f"2024-01-01 08:{minute:02}:00,68" for minute in range(30)), "坏行,70"]
    file.write_text("\n".join(rows), encoding="gbk")
    assert "sensors list" in farm("sensors", "import", file, "--point", "1", status=1).stderr
    result = farm("sensors", "import", file, "--point", CODE, "--zone", "UTC")
    assert '"added": 30' in result.stdout
    assert "一月.csv, line 32:" in result.stderr
    assert ask(farm, "SELECT max(value), max(raw) FROM readings") == (20, 68)
    [point] = farm.rows("sensors", "list")
    assert [(each["unit"], each["first"]) for each in point["channels"]] == [("℃", "2024-01-01T16:00:00+08:00")]
    assert "would be deleted: 0" in farm("sensors", "prune", "--dry-run").stderr


def test_a_doubt_stops_the_import_and_a_mapping_settles_it(farm, tmp_path):
    file, mapping = tmp_path / "log.csv", tmp_path / "mapping.toml"
    file.write_text("time,T\n03/04/2024 08:00,200\n03/04/2024 08:01,210\n")
    assert "--mapping" in farm("sensors", "import", file, "--point", CODE, status=1).stderr
    mapping.write_text(LAYOUT + '[[column]]\nkey = "T"\nquantity = "air_temperature"\nformula = "x / 10"\n')
    assert farm.rows("sensors", "import", file, "--point", CODE, "--mapping", mapping)[0]["added"] == 2
    midnight = datetime(2024, 4, 3, tzinfo=UTC).timestamp()
    assert ask(farm, "SELECT max(value), min(time) / 1000 FROM readings") == (21, midnight)
