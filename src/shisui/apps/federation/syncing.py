"""Copies a database's rows into the catalog, and follows their changes and removals."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from shisui.apps.catalog.drafts import draft
from shisui.apps.catalog.models import Document, Status
from shisui.apps.catalog.signals import documents_changed
from shisui.apps.catalog.storing import Arrival, store
from shisui.apps.federation import pacing
from shisui.apps.federation.models import Service, SyncedRow
from shisui.apps.sources.batches import batched
from shisui.engine.extract.article import Article
from shisui.engine.federate.asking import unexpected
from shisui.engine.federate.cleaning import date_of, link_of, plain
from shisui.engine.federate.databases import read_table
from shisui.engine.federate.services import Entry, ServiceError, Setup

LEASE = timedelta(minutes=5)
RETRY_AFTER = timedelta(minutes=15)
_STORED_AT_ONCE = 40


def sync_due() -> None:
    for pk in list(_due().values_list("pk", flat=True)):
        if _due().filter(pk=pk).update(leased_until=timezone.now() + LEASE):
            _run(Service.objects.get(pk=pk))


def _due() -> QuerySet[Service]:
    now = timezone.now()
    free = Q(leased_until=None) | Q(leased_until__lt=now)
    return Service.objects.filter(free, due_at__lte=now, sync_hours__gt=0, is_proven=True, paused=False)


def _run(service: Service) -> None:
    row, pause = Service.objects.filter(pk=service.pk), timedelta(hours=service.sync_hours)
    try:
        if _sync(service):
            pacing.note_success(service)
            row.update(synced_at=timezone.now())
    except Exception as error:
        pacing.note_failure(service, error if isinstance(error, ServiceError) else unexpected(error))
        pause = RETRY_AFTER
    row.filter(due_at=service.due_at).update(due_at=timezone.now() + pause)  # unless it was asked for again meanwhile
    row.update(leased_until=None)


def _sync(service: Service) -> bool:
    """False if the service was changed or removed meanwhile. Nothing is withdrawn until every row has been read."""
    unseen = dict(service.rows.values_list("key", "digest"))
    unchanged = Service.objects.filter(pk=service.pk, changed_at=service.changed_at)
    setup = service.setup
    for entries in read_table(setup):
        if not unchanged.update(leased_until=timezone.now() + LEASE):
            return False
        rows = [(_row(service, entry), entry) for entry in entries if entry.title or entry.text]
        changed = [(row, entry) for row, entry in rows if unseen.pop(row.key, None) != row.digest]
        for batch in batched(changed, _STORED_AT_ONCE):
            _store(service, setup, batch)
    for keys in batched(unseen, _STORED_AT_ONCE):
        _withdraw(service, keys)
    return True


def _row(service: Service, entry: Entry) -> SyncedRow:
    key = entry.key if len(entry.key) <= 200 else _digest(entry.key)
    return SyncedRow(service=service, key=f"row:{key}", digest=_digest((entry, service.link_pattern)))


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=16).hexdigest()


def _store(service: Service, setup: Setup, rows: Sequence[tuple[SyncedRow, Entry]]) -> None:
    assert service.source  # a synced service gets one as it is saved
    arrivals = [Arrival(service.source, draft(row.key, link_of(entry, setup), _article(entry))) for row, entry in rows]
    with transaction.atomic():
        store(arrivals)
        SyncedRow.objects.bulk_create(
            [row for row, _ in rows], update_conflicts=True, unique_fields=["service", "key"], update_fields=["digest"]
        )


def _article(entry: Entry) -> Article:
    return Article(" ".join(plain(entry.title).split()), plain(entry.text), date_of(entry), None, None)


@transaction.atomic
def _withdraw(service: Service, keys: Sequence[str]) -> None:
    """The document is kept out of sight, and comes back if its row does. An editor's decision stands."""
    gone = Document.objects.filter(source=service.source, key__in=keys, reviewed=False, edited_at=None)
    ids = list(gone.values_list("pk", flat=True))
    gone.update(status=Status.EMPTY)
    documents_changed.send(Document, ids=ids)
    service.rows.filter(key__in=keys).delete()
