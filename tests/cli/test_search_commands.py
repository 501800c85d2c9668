import json
import shutil
import sqlite3
import time
from contextlib import closing
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from tests.support.commands import write_lines
from tests.support.texts import PIGS, TOMATO, WHEAT


@pytest.fixture(autouse=True)
def imported(shisui, tmp_path):
    rows = [
        {"title": WHEAT[0], "text": WHEAT[1], "url": "http://a.example/1", "published": "2025-04-01"},
        {"title": PIGS[0], "text": PIGS[1] + "可喂小麦。", "url": "http://b.example/1", "published": "2026-03-05"},
    ]
    shisui("import", "documents", write_lines(tmp_path / "documents.jsonl", rows))


def ask(server, typed):
    with urlopen(f"{server.url}/api/search?mode=keyword&q={quote(typed)}") as response:
        return json.load(response)


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def test_options_sort_narrow_and_group(shisui):
    assert shisui("search", "小麦", "--newest", "--mode", "keyword").stdout.startswith(f"1. {PIGS[0]}")
    grouped = shisui("search", "小麦", "--month", "2025-04", "--by-site", "--facets").stdout
    assert (grouped.splitlines()[0], PIGS[0] in grouped, "--year: 2025 (1)" in grouped) == (
        "a.example (1)",
        False,
        True,
    )
    assert "names no region" in shisui("search", "小麦", "--region", "没有这里", status=1).stderr


@pytest.mark.embedded
def test_a_running_site_follows_changes_a_rebuild_and_the_loss_of_its_index(shisui):
    with shisui.serving() as server, closing(sqlite3.connect(shisui.folder / "shisui.sqlite3", 60)) as database:
        assert ask(server, "小麦")["total"] == 2
        with database:  # not by a command, which would index the change itself
            database.execute("UPDATE catalog_document SET title = ?, text = ? WHERE id = 1", TOMATO)
            database.execute("UPDATE catalog_document SET status = 'rejected' WHERE id = 2")
            database.execute("INSERT INTO search_pendingdocument (document_id) VALUES (1), (2)")
        wait_until(lambda: (ask(server, "番茄")["total"], ask(server, '"小麦"')["total"]) == (1, 0))

        pointer = shisui.folder / "index" / "keyword.current"
        before = pointer.read_text()
        with shisui.start("reindex") as rebuild:
            while rebuild.poll() is None:
                reply = ask(server, "番茄")
                assert (reply["total"], reply["incomplete"]) == (1, False)
                time.sleep(0.02)
        assert (rebuild.returncode, pointer.read_text() != before) == (0, True)

        shutil.rmtree(shisui.folder / "index")
        wait_until(lambda: ask(server, "番茄")["total"] == 1)
