"""Work that takes a command several transactions, with a check that all of it was stored exactly once."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, date, datetime, timedelta

import psycopg

from tests.support.commands import write_lines
from tests.support.texts import WHEAT
from tests.support.website import article_page


def run_python(shisui, code):
    opening = "from shisui.site.startup import open_installation; open_installation()\n"
    command = [*shisui.launcher, sys.executable, "-c", opening + code]
    return subprocess.check_output(command, env=shisui.environment, text=True, start_new_session=True).strip()


def ask(shisui, sql, file="shisui.sqlite3"):
    """The first row, or None until there is one."""
    url, address = shisui.variables.get("SHISUI_DATABASE_URL"), f"file:{shisui.folder / file}?mode=ro"
    with (
        suppress(sqlite3.OperationalError, psycopg.errors.UndefinedTable),
        closing(psycopg.connect(url) if url else sqlite3.connect(address, uri=True)) as db,
    ):
        return db.execute(sql).fetchone()


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, f"it ended first: {process.communicate()}"
        time.sleep(0.005)


class Documents:
    def __init__(self, folder, count):
        rows = ({"id": n, "title": f"{WHEAT[0]}{n}", "text": WHEAT[1]} for n in range(count))
        self.keys = sorted(map(str, range(count)))
        self.command = ("import", "documents", write_lines(folder / "documents.jsonl", rows))

    def has_begun(self, shisui):
        return ask(shisui, "SELECT 1 FROM catalog_document")

    def check(self, shisui):
        assert sorted(each["id"] for each in shisui.rows("export", "documents")) == self.keys
        assert f"({len(self.keys):,})" in shisui("search", "赤霉病", "--mode", "keyword", "--facets").stdout


class Pages(Documents):
    def __init__(self, website, count):
        website.publish({f"/{n}": article_page((f"{WHEAT[0]}{n}", WHEAT[1])) for n in range(count)})
        self.keys = sorted(f"{website.url}{n}" for n in range(count))
        self.command = ("collect", website.url, "--delay", 0.02)


class Prices:
    def __init__(self, folder, markets):
        days = [date(2025, 1, 1) + timedelta(n) for n in range(100)]
        self.rows = sorted((f"示例{n}号市场", str(day), 2 + day.day / 100) for n in range(markets) for day in days)
        lines = "".join(f"白菜,{market},{day},{price},元/公斤\n" for market, day, price in self.rows)
        (file := folder / "prices.csv").write_text(f"品名,市场,日期,平均价,单位\n{lines}", encoding="utf-8")
        self.command = ("import", "prices", file)

    def has_begun(self, shisui):
        return ask(shisui, "SELECT 1 FROM prices_price")

    def check(self, shisui):
        stored = [(each["market"], each["date"], each["average"]) for each in shisui.rows("export", "prices")]
        assert sorted(stored) == self.rows


class Readings:
    CODE = "110108020001000001"
    SET_UP = f"""
from shisui.apps.accounts.models import Organisation
site = Organisation.objects.create(name="示例养殖场", kind="enterprise").sites.create(name="1号鸡舍", kind="house")
site.points.create(name="1号测点", code="{CODE}")
"""

    def __init__(self, folder, hours):
        self.rows, start = 60 * hours, datetime(2024, 1, 1, tzinfo=UTC)
        lines = (f"{start + timedelta(minutes=n):%Y-%m-%d %H:%M}{f',{20 + n % 5}' * 10}\n" for n in range(self.rows))
        file = folder / "readings.csv"
        file.write_text(f"时间,{','.join(f'温度{n}' for n in range(10))}\n{''.join(lines)}", encoding="utf-8")
        self.command = ("sensors", "import", file, "--point", self.CODE)

    def has_begun(self, shisui):
        return ask(shisui, "SELECT 1 FROM readings", "readings.sqlite3")

    def check(self, shisui):
        code = """
from shisui.apps.sensors.storage.database import store
print(store().run("SELECT count(*), sum(value) FROM readings"))
print(store().run("SELECT min(count), max(count), sum(total) FROM reading_hours"))
"""
        total = 220.0 * self.rows
        assert run_python(shisui, code).split("\n") == [str([(10 * self.rows, total)]), str([(60, 60, total)])]
