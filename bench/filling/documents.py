"""Made-up documents: about 150 characters of drawn sentences each, with the labels of a document already there."""

import json
import random
import tempfile
from datetime import UTC, datetime, timedelta

from django.db import connection, transaction

from bench.texts import Text
from bench.timing import SHISUI, run
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import kept_documents
from shisui.apps.search.indexing import keyword_index
from shisui.apps.search.labels import labels_of
from shisui.apps.sources.models import Source, Visibility
from shisui.engine.index.records import Entry

SITES = 200
DAYS = 3000
BATCH = 50_000
SHARED = ("commodity:", "product:", "discipline:", "resource:", "region:")
TABLE = Document._meta.db_table
OWN = ("id", "source_id", "key", "url", "title", "text", "listed_at", "published_at", "cluster", "repost_of_id")
COPIED = ", ".join(f'"{field.column}"' for field in Document._meta.concrete_fields if field.column not in OWN)
INSERT = f"INSERT INTO {TABLE} ({', '.join(OWN)}, {COPIED}) SELECT {'?, ' * len(OWN)}{COPIED} FROM {TABLE} WHERE id = ?"


def import_texts(texts: list[Text]) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl", encoding="utf-8") as file:
        file.writelines(json.dumps({"id": str(number), **text}) + "\n" for number, text in enumerate(texts))
        file.flush()
        run(SHISUI, "import", "documents", file.name, "--keep-all")


def add_documents(count: int, sentences: list[str]) -> None:
    chance, now, first = random.Random(0), datetime.now(UTC), Document.objects.latest("pk").pk + 1
    patterns = [(each.pk, [name for name in labels_of(each) if name.startswith(SHARED)]) for each in kept_documents()]
    # One site is hidden, so that searches pay for the filter of visibility.
    sources = Source.objects.bulk_create(
        Source(
            url=f"https://site{n}.example/", visibility=Visibility.PUBLISHED if n else Visibility.INTERNAL, paused=True
        )
        for n in range(SITES)
    )
    ids = range(first, first + count)

    def made_up(number: int) -> tuple[tuple[object, ...], Entry]:
        (pattern, labels), source = chance.choice(patterns), chance.choice(sources)
        opening, *rest = chance.choices(sentences, k=4)
        title, text, url = opening[:16], "".join(rest), f"{source.url}{number}.html"
        moment = now - timedelta(days=(ids.stop - number) * DAYS // count)
        day = moment.isoformat(" ")[:19]
        labels = [*labels, f"source:{source.pk}", f"site:{source.url[8:-1]}", f"year:{day[:4]}", f"month:{day[:7]}"]
        row = (number, source.pk, url, url, title, text, day, day, None, None, pattern)
        return row, Entry(number, title, text, labels, int(moment.timestamp()))

    for start in range(0, count, BATCH):
        rows, entries = zip(*map(made_up, ids[start : start + BATCH]), strict=True)
        with transaction.atomic():
            connection.connection.executemany(INSERT, rows)
        keyword_index().replace([], iter(entries))
