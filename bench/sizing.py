"""What one page, document, link and reading costs on PostgreSQL: `python -m bench.sizing PAGES_FOLDER [COPIES]`.

Needs an empty SHISUI_DATA, and an empty database on this machine in SHISUI_DATABASE_URL (Linux). Each of the folder's
HTML files is crawled at COPIES addresses. A writer's turn is timed as the CPU used at both ends, which a busy machine
does not stretch; waiting for the disk and the network comes on top.
"""

import os
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.processes import cpu_seconds
from shisui.site.startup import open_installation
from tests.support.website import Website

SOURCES, KEYS, MINUTES = 10, 20, 60


def one(sql: str) -> float:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(sql)
        return float(cursor.fetchone()[0])


def size(table: str) -> float:
    return one(f"SELECT pg_total_relation_size('{table}')")


def our_cpu() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def cpu_of(job: Callable[[], object]) -> tuple[float, float]:
    """Shisui's, and that of this thread's server process."""
    backend = int(one("SELECT pg_backend_pid()"))
    ours, theirs = our_cpu(), cpu_seconds(backend)
    job()
    return our_cpu() - ours, cpu_seconds(backend) - theirs


def time_turns() -> list[float]:
    """The list fills with this thread's CPU in each transaction."""
    from django.db import connections

    connection, turns = connections["default"], []
    set_autocommit = connection.set_autocommit

    def timed(autocommit: bool, **options: bool) -> None:
        turns.append(time.thread_time() * (1 if autocommit else -1))
        set_autocommit(autocommit, **options)

    connection.set_autocommit = timed
    return turns


def crawl(files: list[Path], copies: int) -> None:
    from shisui.apps.collect.collecting import collect
    from shisui.apps.search.generations import index_folder
    from shisui.apps.sources.registering import website

    empty, turns = one("SELECT pg_database_size(current_database())"), time_turns()
    with Website() as site:
        site.publish(
            {f"/{n}/{at}.html": page for at, page in enumerate(map(Path.read_bytes, files)) for n in range(copies)}
        )
        source = website(site.url, delay_seconds=0, keep_all=True, max_depth=1, max_pages=len(site.pages))
        ours, theirs = cpu_of(lambda: collect([source]))
    pages, kept = (
        one("SELECT count(*) FROM sources_page"),
        one("SELECT count(*) FROM catalog_document WHERE status = 'kept'"),
    )
    print(f"{pages:.0f} pages of {sum(map(os.path.getsize, files)) / len(files):,.0f} bytes, {kept:.0f} kept")
    print(f"CPU a page: {ours / pages * 1000:.1f} ms, and {theirs / pages * 1000:.2f} ms in PostgreSQL")
    print(f"Of Shisui's, inside transactions: {sum(turns) / pages * 1000:.2f} ms")
    for table in ("sources_page", "catalog_document", "collect_link"):
        rows = one(f"SELECT count(*) FROM {table}")
        print(f"{table}: {size(table) / rows:,.0f} bytes a row, {rows / pages:.1f} rows a page")
    print(f"In all: {(one('SELECT pg_database_size(current_database())') - empty) / pages:,.0f} bytes a page")
    print(f"Index: {sum(path.stat().st_size for path in index_folder().rglob('*')) / kept:,.0f} bytes a document")


def sense() -> None:
    import numpy as np

    from shisui.apps.sensors.storage.intake import take
    from shisui.engine.readings.batch import Batch, Series
    from tests.support.sensors import source

    gateways, random = [source(kind="push", name=f"示例{n}") for n in range(SOURCES)], np.random.default_rng(1)

    def send(first: int, minutes: int, at_once: int) -> None:
        for start in range(first, first + minutes, at_once):
            times = 1_760_000_400_000 + 60_000 * np.arange(start, start + at_once)
            for gateway in gateways:
                values = random.normal(22, 0.3, (KEYS, at_once)).round(2)
                take(gateway, Batch([Series(f"temperature {key}", times, values[key]) for key in range(KEYS)]))

    send(0, 1, 1)  # makes the channels
    for first, minutes, at_once in ((1, MINUTES, 1), (1 + MINUTES, 24 * MINUTES, MINUTES)):
        seconds = cpu_of(partial(send, first, minutes, at_once))
        ours, theirs = (each / (minutes * SOURCES * KEYS) * 1e6 for each in seconds)
        print(f"CPU a reading, {KEYS * at_once} a message: {ours:.0f} µs, and {theirs:.0f} µs in PostgreSQL")
    for table in ("readings", "reading_hours"):
        print(f"{table}: {size(table) / one(f'SELECT count(*) FROM {table}'):.0f} bytes a row")


if __name__ == "__main__":
    open_installation()
    crawl(sorted(Path(sys.argv[1]).glob("*.html")), int(sys.argv[2]) if sys.argv[2:] else 10)
    sense()
