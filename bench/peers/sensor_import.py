"""Importing a wide CSV file of readings, against pandas."""

from pathlib import Path

import numpy as np
import polars as pl

from bench.filling.sensors import CODE, COLUMNS, sample_point, wave
from bench.timing import SHISUI, Timing, print_table, run
from shisui.apps.sensors.monitoring.periods import MINUTE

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


def write_file(path: Path, readings: int) -> None:
    times = 1_672_531_200_000 + np.arange(readings // len(COLUMNS)) * MINUTE
    columns = {name: wave(times, *shape, seed) for seed, (name, *shape) in enumerate(COLUMNS)}
    frame = pl.DataFrame({"时间": pl.Series(times).cast(pl.Datetime("ms")), **columns})
    frame.write_csv(path, datetime_format="%Y-%m-%d %H:%M:%S")


def compare(scratch: Path, python: str, readings: int) -> None:
    write_file(file := scratch / "示例.csv", readings)
    sample_point()
    ours, theirs = Timing("Shisui"), Timing("pandas")
    ours.add(lambda: run(SHISUI, "sensors", "import", file, "--point", CODE))
    theirs.add(lambda: run(python, "-c", PANDAS, file, scratch / "pandas.sqlite3"))
    print_table(f"Importing {readings:,} readings", [ours, theirs])
    print(f"{theirs.median / ours.median:.2f} times as fast, and {theirs.cpus[0] / ours.cpus[0]:.2f} by CPU time")
