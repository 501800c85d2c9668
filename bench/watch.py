"""Times scanning: `python -m bench.watch SCRATCH_FOLDER TEXTS.jsonl[.gz] [ROWS]`.

Stores the texts, scans them for the shipped topic, and then runs a topic of the centre's own over them.
"""

import gzip
import json
import os
import sys
import time
from itertools import islice


def fill(path: str, rows: int | None) -> None:
    from shisui.apps.catalog.drafts import draft
    from shisui.apps.catalog.storing import Arrival, store
    from shisui.apps.sources.registering import imported
    from shisui.engine.extract.article import Article

    source = imported("texts")
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        numbered = enumerate(map(json.loads, islice(file, rows)))
        while batch := list(islice(numbered, 200)):
            articles = ((str(n), Article(row.get("title"), row["text"], None, None, None)) for n, row in batch)
            store([Arrival(source, draft(key, "", article)) for key, article in articles])


def time_scan(name: str) -> None:
    from shisui.apps.watch.gathering.scanning import scan_pending
    from shisui.apps.watch.models import Event, Hit

    wall, cpu = time.perf_counter(), time.process_time()
    judged = scan_pending()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{name}: {judged:,} documents in {wall:.1f} s ({cpu:.1f} s of CPU, {judged / cpu:,.0f} a CPU second);")
    print(f"  {Hit.objects.count():,} hits and {Event.objects.count():,} events in all")


def main(folder: str, path: str, rows: str = "") -> None:
    os.environ["SHISUI_DATA"] = folder
    from shisui.cli.installation import open_installation

    open_installation()
    from shisui.apps.watch.gathering.crawling import topic_changed
    from shisui.apps.watch.gathering.shipped import shipped_topic
    from shisui.apps.watch.models import Topic

    shipped_topic()
    fill(path, int(rows) if rows else None)
    time_scan("New documents")
    topic_changed(Topic.objects.create(name="种子和农药", keywords="种子 农药", exclusions="种子选手 号种子"))
    time_scan("A new topic")


if __name__ == "__main__":
    main(*sys.argv[1:])
