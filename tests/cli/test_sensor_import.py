import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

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


def test_an_import_killed_halfway_is_finished_by_running_it_again(farm, tmp_path):
    file, start, rows = tmp_path / "big.csv", datetime(2024, 1, 1, tzinfo=UTC), 60_000
    lines = (f"{start + timedelta(minutes=at):%Y-%m-%d %H:%M}{f',{20 + at % 5}' * 10}\n" for at in range(rows))
    file.write_text(f"时间,{','.join(f'温度{n}' for n in range(10))}\n{''.join(lines)}", encoding="utf-8")
    with farm.start("sensors", "import", file, "--point", CODE) as process:
        while process.poll() is None:
            time.sleep(0.01)
            with suppress(sqlite3.OperationalError, psycopg.errors.UndefinedTable):
                if ask(farm, "SELECT 1 FROM readings LIMIT 1"):
                    process.kill()
    [result] = farm.rows("sensors", "import", file, "--point", CODE)
    assert result["added"] > 0 < result["repeated"] == 10 * rows - result["added"]
    assert ask(farm, "SELECT count(*), sum(value) FROM readings") == (10 * rows, 220 * rows)
    assert ask(farm, "SELECT min(count), max(count), sum(total) FROM reading_hours") == (60, 60, 220 * rows)
