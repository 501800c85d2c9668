"""Times polling a folder, a growing file and a table: `python -m bench.sensor_polling FILES ROWS`."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shisui.apps.sensors.models import DataSource

HEADER = "时间,温度,湿度\n"
ROWS_A_FILE = 60


def rows(start: int, count: int) -> Iterator[tuple[str, float, int]]:
    first = datetime.fromisoformat("2023-01-01")
    return ((str(first + timedelta(minutes=n)), 20 + n % 50 / 10, 50 + n % 30) for n in range(start, start + count))


def lines(start: int, count: int) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in rows(start, count))


def mapped(kind: str, **options: str) -> "DataSource":
    from shisui.apps.accounts.models import Organisation
    from shisui.apps.sensors.connectors import connector_of
    from shisui.apps.sensors.mapping.bindings import bind_proposed
    from shisui.apps.sensors.models import DataSource, Point, Site
    from shisui.engine.readings.layouts.proposing import propose

    number = Point.objects.count() + 1
    enterprise = Organisation.objects.create(name=f"示例企业{number}", kind="enterprise")
    site = Site.objects.create(enterprise=enterprise, name="示例鸡舍", kind="house")
    point = Point.objects.create(site=site, name="示例测点", code=f"110108020001{number:06}")
    source = DataSource.objects.create(point=point, name="示例", kind=kind, options=options)
    sample = connector_of(kind).sample
    assert sample
    with sample(source) as path:
        bind_proposed(source, propose(path))
    return source


def timed(name: str, source: "DataSource") -> None:
    from shisui.apps.sensors.pulling.poller import poll_here

    wall, cpu = time.perf_counter(), time.process_time()
    assert poll_here(source) == ""
    print(f"{name}: {(time.perf_counter() - wall) * 1000:,.0f} ms, CPU {(time.process_time() - cpu) * 1000:,.0f} ms")


def time_folder(folder: Path, files: int) -> None:
    for number in range(files):
        (folder / f"{number:06}.csv").write_text(HEADER + lines(number * ROWS_A_FILE, ROWS_A_FILE), "utf-8")
    source = mapped("folder", path=str(folder), pattern="*.csv")
    timed(f"{files:,} new files", source)
    timed("the same, unchanged", source)


def time_growing_file(folder: Path, count: int) -> None:
    (folder / "log.txt").write_text(HEADER + lines(0, count), "utf-8")
    source = mapped("folder", path=str(folder), pattern="log.txt")
    timed(f"a file of {count:,} rows", source)
    with (folder / "log.txt").open("a") as file:
        file.write(lines(count, 10))
    timed("ten more lines", source)


def time_table(path: Path, count: int) -> None:
    with closing(sqlite3.connect(path)) as database:

        def add(start: int, count: int) -> None:
            with database:
                database.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?)", rows(start, count))

        database.execute(f"CREATE TABLE log (id INTEGER PRIMARY KEY, {HEADER})")
        add(0, count)
        source = mapped("database", system="sqlite", host=str(path), table="log")
        timed(f"a table of {count:,} rows", source)
        timed("the same, unchanged", source)
        add(count, 10)
        timed("ten more rows", source)


def main(files: int, count: int) -> None:
    with TemporaryDirectory() as data, TemporaryDirectory() as logs, TemporaryDirectory() as other:
        os.environ["SHISUI_DATA"] = data
        from shisui.cli.installation import open_installation

        open_installation()
        time_folder(Path(logs), files)
        time_growing_file(Path(other), count)
        time_table(Path(other) / "vendor.db", count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
