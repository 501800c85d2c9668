import sqlite3
import sys
from contextlib import closing
from datetime import datetime

import pytest

from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.pulling.poller import poll_here
from shisui.apps.sensors.storage import intake
from shisui.apps.sensors.storage.queries import span
from shisui.engine.errors import InputError
from shisui.engine.federate.services import Kind, Setup
from shisui.engine.readings.pulling import tables
from tests.support.polling import mapped, moment, polled, value, values


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(tables, "PAGE_ROWS", 7)
    monkeypatch.setattr(tables, "OVERLAP_ROWS", 5)


def rows(*numbers):
    return [(number + 1, moment(number), value(number)) for number in numbers]


@pytest.mark.parametrize("column", ["", "采集 时间"])
def test_new_rows_and_late_ones_arrive(vendor, column):
    vendor.add(rows(*range(18), 19))
    made = mapped("database", column=column, **vendor.options)
    assert polled(made) == [*values(18), value(19)]
    vendor.add(rows(18, 20))
    assert polled(made) == polled(made) == values(21)
    assert [each.added for each in made.imports.all()] == [19]
    [channel] = Channel.objects.all()  # the row number is not one
    assert span(channel.pk)[0] == datetime.fromisoformat("2026-03-05T00:00+08:00").timestamp() * 1000


def test_no_row_is_lost_among_many_that_share_a_time(vendor):
    def read(mark):
        with tables.opened_table(setup) as table:
            pages = list(table.new_rows(mark))
        assert all(len(page) <= tables.PAGE_ROWS for page, _ in pages)
        return {row[0] for page, _ in pages for row in page}, pages[-1][1]

    options = vendor.options
    server = map(options.get, ("host", "port", "database", "username", "secret"))
    setup = Setup(Kind(options["system"]), *server, records=options["table"], key_field="采集 时间")
    vendor.add((number, moment(number // 17), 20) for number in range(40))
    found, mark = read(tables.Mark())
    assert found == set(range(40))
    vendor.add([(40, moment(2), 20)])
    assert 40 in read(mark)[0]


def test_a_row_from_the_future_does_not_hide_those_after_it(vendor):
    vendor.add(rows(*range(10), 99_950))
    made = mapped("database", column="采集 时间", **vendor.options)
    polled(made)
    vendor.add(rows(10, 11))
    assert polled(made)[:12] == values(12)


def test_an_emptied_table_is_read_from_its_start(vendor):
    vendor.add(rows(*range(20)))
    made = mapped("database", **vendor.options)
    polled(made)
    vendor.run(vendor.table.delete())
    vendor.add([(1, moment(20), value(20))])
    assert polled(made) == values(21)


def test_the_cursor_stays_behind_rows_that_could_not_be_stored(vendor, monkeypatch):
    vendor.add(rows(*range(20)))
    made = mapped("database", **vendor.options)
    with monkeypatch.context() as broken:
        broken.setattr(intake, "take", lambda *_: 1 / 0)
        assert "unexpected" in poll_here(made)
    assert polled(made) == values(20)


def test_a_wrong_name_lists_the_right_ones(vendor):
    with pytest.raises(InputError, match="name one of its tables"):
        mapped("database", **vendor.options | {"table": "x; DROP TABLE y"})
    with pytest.raises(InputError, match="id, 采集 时间, 温度"):
        mapped("database", column='id" --', **vendor.options)


def test_a_text_time_that_sorts_wrongly_is_refused(folder):
    with closing(sqlite3.connect(folder / "a.db")) as database:
        database.executescript("CREATE TABLE log (at, t); INSERT INTO log VALUES ('2026/9/30 8:00', 20)")
    with pytest.raises(InputError, match="does not sort by time"):
        mapped("database", system="sqlite", host=str(folder / "a.db"), table="log", column="at")


def test_a_missing_driver_says_what_to_install(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "pymysql", None)
    with pytest.raises(InputError, match=r'pip install "shisui\[mysql\]"'):
        mapped("database", system="mysql", host="127.0.0.1", table="log")


def test_our_own_database_is_refused(db, settings):
    (settings.DATA_DIR / "shisui.sqlite3").touch()
    with pytest.raises(InputError, match="own data folder"):
        mapped("database", system="sqlite", host=str(settings.DATA_DIR / "shisui.sqlite3"), table="log")


def test_a_bad_row_is_reported_once_by_its_number(vendor):
    vendor.add(rows(*range(10)))
    made = mapped("database", **vendor.options)
    polled(made)
    vendor.add([(11, None, 20), *rows(11)])
    polled(made)
    vendor.add(rows(12))
    polled(made)
    assert [[line for line, _ in each.faults] for each in made.imports.all()] == [[11], []]
