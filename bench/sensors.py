"""Times the store of readings, with sample data.

    python bench/sensors.py import SCRATCH_FOLDER PYTHON_WITH_PANDAS [MILLIONS]
    python bench/sensors.py queries SCRATCH_FOLDER [MILLIONS]

`queries` fills its folder on the first run: a year of readings a minute apart, in as many channels as that takes.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
CODE = "110108020001000001"
# Heading, mean and swing. Three of the ten need converting.
COLUMNS = (
    ("温度1(℃)", 24, 4),
    ("温度2(℃)", 23, 4),
    ("温度3(°F)", 75, 7),
    ("湿度1(%)", 65, 12),
    ("湿度2(%)", 60, 12),
    ("氨气(ppm)", 9, 4),
    ("硫化氢(ppm)", 2, 1),
    ("二氧化碳(ppm)", 1400, 300),
    ("光照(lx)", 40, 20),
    ("风速(m/s)", 2, 1),
)
# At its best: sorted by the key, with whole numbers for channels and times, and the same journal as ours.
PANDAS = """
import sqlite3, sys, pandas as pd
wide = pd.read_csv(sys.argv[1], parse_dates=[0])
wide.columns = ["time", *range(len(wide.columns) - 1)]
wide["time"] = wide["time"].dt.as_unit("ms").astype("int64")
long = wide.melt("time", var_name="channel").astype({"channel": "int64"})
db = sqlite3.connect(sys.argv[2])
db.executescript('''PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;
    CREATE TABLE readings (channel INTEGER, time INTEGER, value REAL, PRIMARY KEY (channel, time)) WITHOUT ROWID''')
long.to_sql("readings", db, if_exists="append", index=False, chunksize=100_000)
db.close()
"""


def wave(times, mean, swing, seed):
    import numpy as np

    noise = np.random.default_rng(seed).normal(0, swing / 25, len(times))
    return (mean + swing * np.sin(times * (2 * np.pi / DAY)) + noise).round(2)


def write_file(path: Path, readings: int) -> None:
    import numpy as np
    import polars as pl

    times = 1_672_531_200_000 + np.arange(readings // len(COLUMNS)) * MINUTE
    columns = {name: wave(times, *shape, seed) for seed, (name, *shape) in enumerate(COLUMNS)}
    frame = pl.DataFrame({"时间": pl.Series(times).cast(pl.Datetime("ms")), **columns})
    frame.write_csv(path, datetime_format="%Y-%m-%d %H:%M:%S")


def open_installation(folder: Path) -> None:
    os.environ["SHISUI_DATA"] = str(folder)
    from shisui.site import startup

    startup.open_installation()


def sample_point(number: int = 1):
    from shisui.apps.accounts.models import Organisation
    from shisui.apps.sensors.models import Point, Site

    enterprise, _ = Organisation.objects.get_or_create(name="示例养殖场", kind=Organisation.Kind.ENTERPRISE)
    site = Site.objects.create(enterprise=enterprise, name=f"示例{number}号鸡舍", kind=Site.Kind.HOUSE)
    return Point.objects.create(site=site, name="示例测点", code=f"{CODE[:12]}{number:06}")


def fill(readings: int = 50_000_000) -> None:
    """Through the ordinary intake, a week at a time, so that a channel's rows lie scattered as they really do."""
    import numpy as np

    from shisui.apps.sensors.storage.intake import take
    from shisui.engine.readings.batch import Batch, Series

    year = int(time.time() * 1000) // MINUTE * MINUTE - np.arange(365 * 1440)[::-1] * MINUTE
    channels = -(-readings // len(year))
    sources = [
        (sample_point(at // len(COLUMNS) + 1).sources.create(name="示例网关", kind="push"), COLUMNS[: channels - at])
        for at in range(0, channels, len(COLUMNS))
    ]
    for times in np.array_split(year, 52):
        for source, columns in sources:
            take(source, Batch([Series(key, times, wave(times, *shape, times[0])) for key, *shape in columns]))


def timed(name: str, readings: int, *command: object) -> tuple[float, float]:
    started = time.perf_counter()
    _, status, used = os.wait4(subprocess.Popen(list(map(str, command))).pid, 0)
    wall, cpu = time.perf_counter() - started, used.ru_utime + used.ru_stime
    assert status == 0
    print(
        f"{name:8} {wall:6.1f} s, {cpu:6.1f} s of CPU, {used.ru_maxrss / 1024:5.0f} MB, {readings / wall:,.0f} a second"
    )
    return wall, cpu


def compare_import(folder: Path, python: str, millions: str = "10") -> None:
    readings, file = int(float(millions) * 1e6), folder / "示例.csv"
    folder.mkdir(parents=True)
    subprocess.run([sys.executable, __file__, "file", file, str(readings)], check=True)  # keeps its memory out of ours
    open_installation(folder / "data")
    sample_point()
    ours = timed("Shisui", readings, sys.executable, "-m", "shisui", "sensors", "import", file, "--point", CODE)
    theirs = timed("pandas", readings, python, "-c", PANDAS, file, folder / "pandas.sqlite3")
    print(f"{theirs[0] / ours[0]:.2f} times as fast by the clock, and {theirs[1] / ours[1]:.2f} by CPU time")
    print(f"{(folder / 'data/readings.sqlite3').stat().st_size / readings:.0f} bytes a reading")
    shutil.rmtree(folder)


def time_queries(folder: Path, millions: str = "50") -> None:
    open_installation(folder)
    from shisui.apps.sensors.models import Channel
    from shisui.apps.sensors.storage import queries

    if not Channel.objects.exists():
        fill(int(float(millions) * 1e6))
    ids = list(Channel.objects.values_list("pk", flat=True))
    end = queries.span(ids[0])[1]
    print(f"{len(ids) * queries.count(ids[0]):,} readings in {len(ids)} channels")
    for name, ask in {
        "a year by half days": lambda pk: queries.buckets(pk, end - 365 * DAY, end, 12 * HOUR),
        "a year by hours": lambda pk: queries.buckets(pk, end - 365 * DAY, end, HOUR),
        "a week by 15 minutes": lambda pk: queries.buckets(pk, end - 7 * DAY, end, 15 * MINUTE),
        "the latest of all": lambda _: queries.latest(ids),
    }.items():
        seconds = []
        for pk in ids[:15]:
            started = time.perf_counter()
            ask(pk)
            seconds.append(time.perf_counter() - started)
        print(f"{name:22} median {statistics.median(seconds) * 1000:5.1f} ms, worst {max(seconds) * 1000:5.1f} ms")


if __name__ == "__main__":
    actions = {"import": compare_import, "queries": time_queries, "file": lambda path, n: write_file(path, int(n))}
    actions[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
