"""A long crawl of generated sites, to show that the rate holds and memory stays bounded as the queue grows.

Usage: python -m bench.crawl TEXTS.jsonl[.gz] [PAGES]   (Linux; 120,000 pages by default)
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.endless_sites import EndlessSites
from bench.processes import megabytes
from bench.texts import read_texts, sentences_of

PAGES = int(sys.argv[2]) if sys.argv[2:] else 120_000


def watch(crawl: subprocess.Popen[bytes], database: Path) -> None:
    started, before, peak = time.monotonic(), (0.0, 0), 0.0
    while True:
        time.sleep(1)
        if crawl.poll() is not None:
            break
        peak, seconds = max(peak, megabytes(crawl.pid)), time.monotonic() - started
        if seconds - before[0] >= 30:
            with closing(sqlite3.connect(database)) as connection:
                [fetched] = connection.execute("SELECT sum(fetched) FROM collect_run").fetchone()
            print(f"{fetched:>8,} pages {(fetched - before[1]) / (seconds - before[0]):5.0f} a second {peak:5.0f} MB")
            before = (seconds, fetched)
    with closing(sqlite3.connect(database)) as connection:
        [queued] = connection.execute("SELECT count(priority) FROM collect_link").fetchone()
    print(f"{PAGES / (time.monotonic() - started):.0f} a second overall, {queued:,} queued, {peak:.0f} MB at most")


homes = EndlessSites(sentences_of(read_texts(Path(sys.argv[1])))).homes
with tempfile.TemporaryDirectory() as folder:
    command = [sys.executable, "-m", "shisui", "collect", *homes, f"--max-pages={PAGES}", "--delay=0", "--keep-all"]
    watch(subprocess.Popen(command, env={**os.environ, "SHISUI_DATA": folder}), Path(folder, "shisui.sqlite3"))
