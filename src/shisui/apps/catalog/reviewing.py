"""People's decisions on documents."""

from django.db import transaction
from django.db.models import Q, QuerySet

from shisui.apps.catalog.models import Document, Status
from shisui.apps.catalog.signals import documents_changed
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Source

_BATCH = 500


def keep(documents: QuerySet[Document]) -> int:
    """Restore what was dropped, and approve what was held."""
    return _update(documents, status=Status.KEPT, reviewed=True, taken_down=False)


def drop(documents: QuerySet[Document]) -> int:
    return _update(documents, status=Status.REJECTED, reviewed=True)


def take_down(documents: QuerySet[Document]) -> int:
    """Drop them with their copies. Later copies arrive dropped."""
    chosen = Q(pk__in=documents.values("pk")) | Q(cluster__in=documents.exclude(cluster=None).values("cluster"))
    ids = list(Document.objects.filter(chosen).values_list("pk", flat=True))
    for batch in batched(ids, _BATCH):
        _update(Document.objects.filter(pk__in=batch), status=Status.REJECTED, reviewed=True, taken_down=True)
    return len(ids)


def apply_keep_all(source: Source) -> None:
    """A source that now keeps everything gets back what the topic filter dropped earlier."""
    if source.keep_all:
        _update(source.documents.filter(status=Status.OFF_TOPIC), status=Status.KEPT)


def _update(documents: QuerySet[Document], **values: object) -> int:
    ids = list(documents.values_list("pk", flat=True))
    for batch in batched(ids, _BATCH):
        with transaction.atomic():
            documents.filter(pk__in=batch).update(**values)
            documents_changed.send(Document, ids=batch)
    return len(ids)
