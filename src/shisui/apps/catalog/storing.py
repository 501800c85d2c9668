"""Drafts into documents. Storing the same draft again changes nothing."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime, time, tzinfo
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models.base import ModelState
from django.utils import timezone

from shisui.apps.catalog.clustering import cluster, save_changed
from shisui.apps.catalog.drafts import Draft
from shisui.apps.catalog.labelling import JUDGED_FIELDS, apply_verdict
from shisui.apps.catalog.models import MAX_TITLE_CHARACTERS, Document, Status
from shisui.apps.catalog.rows import insert_documents
from shisui.apps.catalog.signals import documents_changed
from shisui.apps.sources.models import Source, Visibility
from shisui.engine.extract.article import PageKind

_FROM_THE_DRAFT = ("url", "title", "text", "published_at", "publisher", "number", "has_farm_data", *JUDGED_FIELDS)


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Arrival(NamedTuple):
    source: Source
    draft: Draft
    page_id: int | None = None


class Stored(NamedTuple):
    document: Document
    change: Change


@transaction.atomic
def store(arrivals: Sequence[Arrival]) -> list[Stored]:
    """Keep batches small: other writers wait for this one."""
    earlier = Document.objects.filter(key__in=[arrival.draft.key for arrival in arrivals])
    known = {(document.source_id, document.key): document for document in earlier}
    results = []
    blank, zone = Document(), timezone.get_current_timezone()
    for arrival in arrivals:
        if old := known.get((arrival.source.pk, arrival.draft.key)):
            results.append(_update(old, arrival, zone))
        else:
            results.append(Stored(_filled(_new(blank, arrival), arrival, zone), Change.ADDED))
    added = [document for document, change in results if change is Change.ADDED]
    insert_documents(added)
    cluster(added)
    changed = [
        document.pk
        for document, change in results
        if change is Change.UPDATED or (change is Change.ADDED and document.is_kept)
    ]
    dropped = [document.pk for document in added if not document.is_kept]
    documents_changed.send(Document, ids=changed, dropped=dropped, are_placed=True)
    return results


def _new(blank: Document, arrival: Arrival) -> Document:
    """Copying a blank is several times as quick as working out every field's default again."""
    document = Document.__new__(Document)
    vars(document).update(
        vars(blank), _state=ModelState(), source_id=arrival.source.pk, key=arrival.draft.key, confirmed=[]
    )
    return document


def _filled(document: Document, arrival: Arrival, zone: tzinfo) -> Document:
    draft, article = arrival.draft, arrival.draft.article
    published_at = article.published
    if published_at and not isinstance(published_at, datetime):
        published_at = datetime.combine(published_at, time.min, zone)
    document.url, document.page_id, document.fingerprint = draft.url, arrival.page_id, draft.fingerprint
    document.has_farm_data = draft.has_farm_data or (document.has_attachments and document.has_farm_data)
    document.title, document.text = (article.title or "")[:MAX_TITLE_CHARACTERS], article.text
    document.publisher, document.number = article.publisher or "", article.number or ""
    document.published_at = published_at
    document.listed_at = min(published_at or document.collected_at, document.collected_at)
    if not document.reviewed:
        document.status = _status(draft)
    apply_verdict(document, draft.verdict, arrival.source)
    return document


def _status(draft: Draft) -> Status:
    """Before the topic filter."""
    if draft.kind is PageKind.DATA and not draft.has_farm_data:
        return Status.NAVIGATION
    if draft.kind is not PageKind.ARTICLE:
        return Status(draft.kind.value)
    if draft.noindex:
        return Status.NOINDEX
    return Status.KEPT if draft.fits_topic else Status.OTHER_TOPIC


def _update(old: Document, arrival: Arrival, zone: tzinfo) -> Stored:
    lost_its_body = old.is_kept and arrival.draft.kind is not PageKind.ARTICLE
    is_approved = old.reviewed and arrival.source.visibility == Visibility.REVIEW  # only what was seen may be public
    if old.edited_at or old.taken_down or is_approved or lost_its_body:
        return Stored(old, Change.UNCHANGED)
    fresh = _filled(copy(old), arrival, zone)
    if all(getattr(fresh, name) == getattr(old, name) for name in _FROM_THE_DRAFT):
        return Stored(old, Change.UNCHANGED)
    save_changed(fresh)
    return Stored(fresh, Change.UPDATED)
