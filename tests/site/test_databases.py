"""The main database behaves alike on both stacks."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from shisui.apps.catalog.models import Document, OwnClass
from shisui.apps.catalog.views import DOCUMENTS_PER_PAGE
from shisui.apps.collect.models import Run
from shisui.apps.sensors.storage.database import note_changes, store
from shisui.apps.sources.models import Source
from tests.support.documents import add_source

committing = pytest.mark.django_db(transaction=True)


def race(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        try:
            start.wait()
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(run, jobs))


@committing
def test_racing_writers_lose_no_update_whether_they_read_first_or_not():
    runs = Run.objects.filter(pk=add_source().runs.create().pk)

    def read_then_write():
        for _ in range(10):
            with transaction.atomic():
                seen = runs.get().fetched
                time.sleep(0.002)
                runs.update(fetched=seen + 1)

    def write_alone():
        for _ in range(10):
            runs.update(fetched=F("fetched") + 1)

    race(*[read_then_write, write_alone] * 3)
    assert runs.get().fetched == 60


@committing
def test_ids_are_committed_in_their_order():
    is_inserted = Event()

    def slow():
        with transaction.atomic():
            OwnClass.objects.create(name="茶叶")
            is_inserted.set()
            time.sleep(0.2)

    def quick():
        is_inserted.wait()
        OwnClass.objects.create(name="蚕桑")
        assert [each.name for each in OwnClass.objects.all()] == ["茶叶", "蚕桑"]

    race(slow, quick)


@committing
def test_a_refused_write_gives_up_its_turn():
    OwnClass.objects.create(name="茶叶")
    with pytest.raises(IntegrityError):
        OwnClass.objects.create(name="茶叶")
    race(lambda: OwnClass.objects.create(name="蚕桑"))
    assert OwnClass.objects.count() == 2


@committing
def test_readings_written_inside_and_outside_a_transaction_do_not_deadlock():
    has_begun = Event()

    def write(channel):
        with (db := store()).writing():
            db.lock(channel)
            note_changes(db, [channel])

    def inside():
        with transaction.atomic():
            write(1)
            has_begun.set()
            time.sleep(0.2)
            write(2)

    def outside():
        has_begun.wait()
        write(2)

    race(inside, outside)
    assert store().run("SELECT channel, mark FROM reading_changes ORDER BY channel") == [(1, 1), (2, 3)]


def test_text_with_nul_can_be_stored_and_found_and_is_not_the_text_without(db):
    OwnClass.objects.create(name="茶叶")
    assert not OwnClass.objects.filter(name="茶\0叶").exists()
    stored = OwnClass.objects.create(name="茶\0叶")
    assert OwnClass.objects.get(name="茶\0叶") == stored
    assert not Document.objects.filter(title__icontains="\0").exists()


def test_json_keeps_its_order_and_columns_cut_nothing(db):
    outcomes = {"zebra": 1e20, "a": "\0", "mm": [1.0]}
    run = add_source().runs.create(outcomes=outcomes, fetched=2**40, fault="长" * 100)
    Run.objects.bulk_update([run], ["outcomes", "fault"])
    stored = Run.objects.get(fetched=2**40)
    assert (repr(stored.outcomes), stored.fault) == (repr(outcomes), "长" * 100)


def test_pages_of_one_days_articles_do_not_overlap(client, db):
    source, now = add_source(), timezone.now()
    alike = {"source": source, "status": "kept", "agricultural": True, "score": 1, "listed_at": now}
    stored = Document.objects.bulk_create(Document(key=n, title=n, **alike) for n in range(3 * DOCUMENTS_PER_PAGE))
    pages = (client.get(reverse("latest"), {"page": number}).context["page"] for number in (1, 2, 3))
    assert [document for page in pages for document in page] == stored


def test_a_source_with_many_keywords_is_still_unique(db):
    keywords = "".join(map(chr, random.Random(0).sample(range(0x4E00, 0x9FA5), 3000)))
    first = add_source(keywords=keywords)
    Source.objects.create(url=first.url, keywords=f"{keywords}茶")
    with pytest.raises(IntegrityError):
        Source.objects.create(url=first.url, keywords=keywords)
