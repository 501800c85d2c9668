import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.scaling.fleet import column
from tests.support.commands import Shisui
from tests.support.installations import inside, unpacked_sample

FILES = ("shisui.sqlite3", "readings.sqlite3")
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


def use_it():
    from django.test import Client

    from shisui.apps.accounts.models import User
    from shisui.apps.search.indexing import index_pending
    from shisui.apps.sources.registering import imported

    index_pending()
    browser = Client()
    browser.force_login(User.objects.get(username="farmer"), "django.contrib.auth.backends.ModelBackend")
    gone = imported("已删除的示例")
    number = gone.pk
    gone.delete()
    return browser.session.session_key, number


def copy_back_and_go_on(folder, session):
    from django.test import Client

    from shisui.apps.sources.registering import imported
    from shisui.site.copying import copy_from_postgresql

    copy_from_postgresql(Path(folder))
    browser = Client(SERVER_NAME="localhost")
    browser.cookies["sessionid"] = session
    return (
        browser.get("/desk/").status_code,
        imported("新的示例").pk,
        browser.get("/api/search?q=番茄").json()["total"] > 0,
    )


@pytest.fixture
def embedded(tmp_path):
    """With the demo's data."""
    return unpacked_sample(tmp_path / "data")


def contents(folder):
    found = {}
    for name in FILES:
        with closing(sqlite3.connect(folder / name)) as file:
            for (table,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                rows = file.execute(f'SELECT * FROM "{table}"' + " WHERE seq" * (table == "sqlite_sequence"))
                names = [each[0] for each in rows.description]
                found[table] = sorted(repr(sorted(zip(names, row, strict=True))) for row in rows)
    return found


def digests(folder):
    return [hashlib.sha256((folder / name).read_bytes()).digest() for name in FILES]


def test_the_demo_moves_whole_and_comes_back_the_same(embedded, postgresql_url, tmp_path):
    session, last_id = inside(embedded, use_it)
    before, files = contents(embedded.folder), digests(embedded.folder)
    moved = Shisui(embedded.folder, SHISUI_DATABASE_URL=postgresql_url)
    assert "run `shisui move`" in moved("worker", status=1).stderr

    assert "Moved" in moved("move").stderr

    assert digests(embedded.folder) == files
    (tmp_path / "back").mkdir()
    assert inside(moved, copy_back_and_go_on, str(tmp_path / "back"), session) == [200, last_id + 1, True]
    after = contents(tmp_path / "back")
    assert all(before[table] for table in ("readings", "reading_hours", "prices_price", "django_session"))
    assert [table for table in before.keys() | after.keys() if before.get(table) != after.get(table)] == []
    assert "has been moved already" in moved("move", status=1).stderr


def test_a_refused_or_broken_move_leaves_nothing(embedded, postgresql_url):
    moving = Shisui(embedded.folder, SHISUI_DATABASE_URL=postgresql_url)
    with embedded.serving("serve", "--no-worker", "--processes", 1):
        assert "is in use" in moving("move", status=1).stderr
    with psycopg.connect(postgresql_url, autocommit=True) as target:
        target.execute("CREATE TABLE theirs (id int)")
        assert "is not empty" in moving("move", status=1).stderr
        target.execute("DROP TABLE theirs")
    with closing(sqlite3.connect(embedded.folder / "readings.sqlite3")) as file, file:
        file.execute("INSERT INTO readings VALUES (1, 1, 'no number', NULL, NULL, 1, 0)")
    assert "refused a row of readings" in moving("move", status=1).stderr
    assert column(postgresql_url, TABLES) == []
    assert not (embedded.folder / "postgresql-id").exists()
