import sys
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from shisui.engine.errors import InputError
from shisui.site import databases
from tests.support.commands import Shisui, free_port
from tests.support.services import empty_database


@pytest.fixture(autouse=True)
def may_connect(django_db_blocker):
    with django_db_blocker.unblock():
        yield


def connection_to(url):
    return closing(ConnectionHandler({"default": databases.postgresql(url)})["default"])


def test_a_writer_that_falls_silent_loses_its_turn_and_its_changes(postgresql_url):
    impatient = f"{postgresql_url}?options=-c%20idle_in_transaction_session_timeout%3D500"
    with connection_to(impatient) as silent, connection_to(postgresql_url) as other, other.cursor() as cursor:
        cursor.execute("CREATE TABLE notes (writer text)")
        silent.set_autocommit(False)
        silent.cursor().execute("INSERT INTO notes VALUES ('silent')")
        cursor.execute("INSERT INTO notes VALUES ('other')")
        with pytest.raises(Exception, match=r"idle-in-transaction|closed the connection"):
            silent.commit()
        cursor.execute("SELECT writer, current_setting('idle_in_transaction_session_timeout') FROM notes")
        assert cursor.fetchall() == [("other", "30s")]


def test_one_who_gave_up_waiting_can_write_later(postgresql_url):
    impatient = f"{postgresql_url}?options=-c%20lock_timeout%3D50"
    with connection_to(postgresql_url) as holder, connection_to(impatient) as waiter:
        holder.cursor().execute("CREATE TABLE notes (writer text)")
        holder.set_autocommit(False)
        with pytest.raises(OperationalError, match="lock timeout"):
            waiter.set_autocommit(False)
        holder.commit()
        waiter.cursor().execute("INSERT INTO notes VALUES ('waiter')")
        with holder.cursor() as cursor:
            cursor.execute("SELECT writer FROM notes")
            assert cursor.fetchall() == [("waiter",)]


def test_a_database_that_is_not_in_utf8_is_refused():
    with (
        empty_database("TEMPLATE template0 ENCODING SQL_ASCII LOCALE 'C'") as url,
        connection_to(url) as connection,
        pytest.raises(InputError, match="must be in UTF-8"),
    ):
        connection.ensure_connection()


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:secret@127.0.0.1/shisui",
        "postgresql://me:secret@127.0.0.1",
        "postgresql://me:a@secret@127.0.0.1/shisui",
        "postgresql://me:a/secret@127.0.0.1/shisui",
        "postgresql://me:%secret@127.0.0.1/shisui",
        "postgresql://me:secret%ff@127.0.0.1/shisui",
    ],
)
def test_a_bad_address_is_refused_without_repeating_its_password(url):
    with pytest.raises(InputError, match="must look like") as refusal:
        databases.postgresql(url)
    assert "secret" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(InputError, match=r"pip install .*production"):
        databases.postgresql("postgresql://127.0.0.1/shisui")


def test_a_server_out_of_reach_is_one_line_without_the_password(tmp_path):
    shisui = Shisui(tmp_path / "data", SHISUI_DATABASE_URL=f"postgresql://me:secret@127.0.0.1:{free_port()}/shisui")
    [line] = shisui("search", "小麦", status=1).stderr.splitlines()
    assert line.startswith("Error: cannot use the database in SHISUI_DATABASE_URL")
    assert "Connection refused" in line
    assert "secret" not in line
