import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from shisui.apps.sensors.storage import database, queries
from shisui.apps.sensors.storage.lineup import Lineup
from shisui.apps.sensors.storage.merging import merge
from shisui.engine.errors import InputError
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.runs import Feed, run_of
from tests.apps.sensors.storage.samples import assert_rolled_up, series, stored
from tests.support.sensors import channel

# Their threads commit, so each needs a store of its own, which `either_store` gives only on the embedded stack.
pytestmark = [pytest.mark.usefixtures("either_store"), pytest.mark.embedded]


def on_threads(work, arguments):
    def closing(argument):
        try:
            return work(argument)
        finally:
            database.connection.close()

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(closing, arguments))


def test_a_newer_format_is_refused():
    database.store().set_version(database.FORMAT + 1)
    with pytest.raises(InputError, match="newer Shisui"):
        on_threads(lambda _: database.store(), [0])


def test_writers_racing_from_an_empty_store_keep_each_reading_once():
    into = channel()
    lineup = Lineup([(into.pk, into.quantity, into.low, into.high)])

    def write(_):
        db, added = database.store(), 0
        for start in range(0, 200, 10):
            given = series("T", 20 + np.arange(10) % 3, range(start, start + 10))
            with db.writing():
                added += merge(db, lineup, run_of([Feed(given, conversion("", "", "other"), into.pk, 1)])).tally.added
        return added

    assert sum(on_threads(write, range(4))) == len(stored(into)) == 200
    assert_rolled_up(into)


def test_a_reader_of_changes_misses_none_among_racing_writers():
    finished, seen = threading.Semaphore(0), set()

    def work(writer):
        db, mark, left = database.store(), 0, 3
        for each in range(writer * 100, writer * 100 + 40) if writer else ():
            with db.writing():
                database.note_changes(db, [each])
        while not writer and left:
            left -= finished.acquire(timeout=0.001)
            changed, mark = queries.changed_since(mark)
            seen.update(changed)
        finished.release()

    on_threads(work, range(4))
    assert len(seen) == 120
