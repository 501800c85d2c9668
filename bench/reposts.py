"""Measures repost clustering: `python -m bench.reposts SCRATCH_FOLDER TEXTS.jsonl[.gz] [ROWS]`.

Stores the first 2,500 texts as they are and prints the clusters found, then stores edited copies and template
variants of them. With ROWS, that many sample documents are stored first, and the lists are timed too.
"""

import gzip
import json
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import opencc

TEXTS, EDITED, BATCH = 2500, 200, 100
NOTE = "眼下正值关键时节，我们特地选登这篇文章，供各地读者参考。\n"
PINYIN = {"養": "yǎng", "產": "chǎn", "業": "yè", "發": "fā", "區": "qū", "種": "zhǒng"}
traditional = opencc.OpenCC("s2t").convert


def glossed(text: str) -> str:
    return re.sub("|".join(PINYIN), lambda found: f"{found[0]}({PINYIN[found[0]]})", traditional(text))


def one_number_changed(text: str) -> str:
    number = random.choice(list(re.finditer(r"\d+", text)) or [None])
    return f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}" if number else ""


def one_place_changed(text: str) -> str:
    changed = re.sub(r"[\u4e00-\u9fff]{2}(?=[省县]|市(?!场))", "样例", text, count=1)
    return changed if changed != text else ""


COPIES: dict[str, Callable[[str], str]] = {
    "another title": str,
    "traditional with pinyin": glossed,
    "note and credit": lambda text: f"{NOTE}{text}\n（来源：样例网 责任编辑：样例）",
    "last 30% cut": lambda text: text[: len(text) * 7 // 10],
    "all at once": lambda text: glossed(NOTE + text[: len(text) * 7 // 10]),
}
VARIANTS = {"one number changed": one_number_changed, "one place changed": one_place_changed}


def stored(articles: list[tuple[str, str]], name: str) -> list[Any]:
    from shisui.apps.catalog.drafts import draft
    from shisui.apps.catalog.storing import Arrival, store
    from shisui.apps.sources.models import Source
    from shisui.engine.extract.article import Article

    source = Source.objects.create(name=name, keep_all=True)
    drafts = [draft(f"{name}/{n}", "", Article(*each, None, None, None)) for n, each in enumerate(articles)]
    arrivals, began = [Arrival(source, each) for each in drafts], time.process_time()
    results = [each.document for n in range(0, len(drafts), BATCH) for each in store(arrivals[n : n + BATCH])]
    print(f"{name}: store takes {(time.process_time() - began) * 1000 / len(drafts):.3f} ms a document", end="; ")
    return results


def fill(rows: int) -> None:
    """Every fifth document is a repost. Marks are random, as hashes are."""
    from django.db import connection

    from shisui.apps.catalog.models import Document

    stored([("样例", "样例")], "sample")
    own = {"key": "n", "cluster": "iif(n % 5 < 2, n - n % 5, NULL)", "repost_of_id": "iif(n % 5 = 1, n - 1, NULL)"}
    columns = {f'"{f.column}"': own.get(f.column, f'"{f.column}"') for f in Document._meta.concrete_fields} | {
        '"id"': "n"
    }
    numbers = f"WITH RECURSIVE s(n) AS (SELECT 5 UNION ALL SELECT n + 1 FROM s WHERE n < {rows})"
    with connection.cursor() as cursor:
        copies = f"SELECT {','.join(columns.values())} FROM s, (SELECT * FROM catalog_document LIMIT 1)"
        cursor.execute(f"{numbers} INSERT INTO catalog_document ({','.join(columns)}) {copies}")
        for _ in range(3):
            cursor.execute(f"{numbers} INSERT OR IGNORE INTO catalog_mark SELECT random() >> 32, n FROM s ORDER BY 1")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    print("filled")


def time_lists() -> None:
    from django.test import Client

    for path in ("/", "/", "/documents/", "/classes/粮食/", "/api/documents", "/documents/5/", "/search?q=小麦"):
        began = time.process_time()
        status = Client(headers={"host": "localhost"}).get(path).status_code
        print(f"{path}: {status} in {(time.process_time() - began) * 1000:.0f} ms")


def read(path: str) -> Iterator[tuple[str, str]]:
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        yield from ((row["title"], row["text"]) for row in map(json.loads, islice(lines, TEXTS)))


def measure(articles: list[tuple[str, str]]) -> None:
    from shisui.engine.text.fingerprints import fingerprint

    fingerprint(articles[0][1] * 100)  # loads the folding table
    began = time.process_time()
    for _, text in articles:
        fingerprint(text)
    print(f"fingerprint takes {(time.process_time() - began) * 1000 / len(articles):.3f} ms a document")
    originals = stored(articles, "as they are")
    by_id = {each.pk: each for each in originals}
    found = [(each, by_id[each.cluster]) for each in originals if each.cluster not in (None, each.pk)]
    print(len(found), "reposts")
    for pair in random.sample(found, min(len(found), 15)):
        print("  ", " = ".join(f"{each} ({len(each.text)})" for each in pair))
    sample = random.sample([each for each in originals if len(each.text) >= 200], EDITED)
    for name, edit in (COPIES | VARIANTS).items():
        edits = [(each, text) for each in sample if (text := edit(each.text))]
        copies = stored([("转载" if name in COPIES else each.title, text) for each, text in edits], name)
        right = sum(copy.cluster == (each.cluster or each.pk) for copy, (each, _) in zip(copies, edits, strict=True))
        print(f"{right} of {len(edits)} joined their original, {sum(bool(c.cluster) for c in copies) - right} another")


if __name__ == "__main__":
    os.environ["SHISUI_DATA"] = sys.argv[1]
    from shisui.cli.installation import open_installation

    open_installation()
    random.seed(1)
    if sys.argv[3:]:
        fill(int(sys.argv[3]))
        time_lists()
    measure(list(read(sys.argv[2])))
