"""Looks into an installation that is not this process's own."""

import csv
import json
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from shisui.site.backups import archive
from tests.support.commands import Shisui

ROOT = Path(__file__).parents[2]
SAMPLES = sorted((ROOT / "tests" / "formats").glob("*.tar.zst"))
PASSWORD = "sample-password"


def start_inside(shisui, function, *arguments):
    """Runs a function of a test module in a process of its own, with the installation open."""
    code = (
        "import json, sys; from shisui.site.startup import open_installation; open_installation();"
        f"from {function.__module__} import {function.__name__} as f; print(json.dumps(f(*json.loads(sys.argv[1]))))"
    )
    command, pipes = [sys.executable, "-c", code, json.dumps(arguments)], {"stdin": -1, "stdout": -1}
    return subprocess.Popen(command, env=shisui.environment, cwd=ROOT, encoding="utf-8", **pipes)


def inside(shisui, function, *arguments):
    with start_inside(shisui, function, *arguments) as process:
        printed, _ = process.communicate(timeout=180)
    assert process.returncode == 0
    return json.loads(printed)


def rows_by_app():
    """It reads every column of every row."""
    from django.apps import apps

    counts = Counter()
    for model in apps.get_models():
        if model.__module__.startswith("shisui.apps"):
            counts[model._meta.app_label] += len(model._base_manager.all())
    return counts


def pages_lacking_their_words(pages):
    from django.test import Client

    browsers = {username: Client(SERVER_NAME="localhost") for username, _, _ in pages}
    for username, browser in browsers.items():
        assert browser.post("/login/", {"username": username, "password": PASSWORD}).status_code == 302
    return [path for username, path, words in pages if words not in browsers[username].get(path).text]


def exports(shisui):
    """The gist of what the exporting commands print."""
    prices = shisui.rows("export", "prices")
    readings = list(csv.reader(shisui("sensors", "export").stdout.splitlines()))[1:]
    return {
        "documents": sorted(row["title"] for row in shisui.rows("export", "documents")),
        "prices": {"count": len(prices), "first": prices[0]},
        "readings": {"count": len(readings), "first": readings[0], "last": readings[-1]},
    }


def tables(folder):
    """Every row of an embedded installation, but for those that only say what a worker has yet to do."""
    found = {}
    for name in ("shisui.sqlite3", "readings.sqlite3"):
        with closing(sqlite3.connect(folder / name)) as file:
            for (table,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                if not table.startswith(("sqlite_", "site_", "search_pending", "semantic_pending")):
                    file.row_factory = sqlite3.Row
                    found[table] = sorted(
                        repr(sorted(dict(row).items())) for row in file.execute(f"SELECT * FROM {table}")
                    )
    return found


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / "shisui.sqlite3")) as file:
        file.executescript(script)


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def altered(shisui, folder, code):
    """The same command, in a Python that runs `code` first."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(code, encoding="utf-8")
    return Shisui(shisui.folder, **shisui.variables, PYTHONPATH=str(folder))


def unpacked_sample(folder):
    """An embedded installation with the latest sample's data and no index, which is quicker than restoring."""
    with archive.reading(SAMPLES[-1]) as reader:
        reader.unpack(folder)
    return Shisui(folder)
