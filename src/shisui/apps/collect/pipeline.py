"""Digested pages into stored pages, documents, prices and listings. Saving the same page again adds nothing."""

from collections.abc import Mapping, Sequence

from django.db import connection, transaction
from django.utils import timezone

from shisui.apps.catalog.attaching import attach
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.rows import insert
from shisui.apps.catalog.storing import Arrival, Change, store
from shisui.apps.collect.digesting import Copy, Digest
from shisui.apps.collect.models import ATTACHED, UNCHANGED, Fate
from shisui.apps.collect.visits import Visit
from shisui.apps.market.collected import store_listings
from shisui.apps.prices.storing import store_quotes
from shisui.apps.sources.models import Page, Source


def save_visits(visits: Sequence[Visit], sources: Mapping[int, Source]) -> None:
    """Also tells each visit its outcome and its document."""
    for visit in visits:
        is_unchanged = visit.not_modified or (visit.digest and not visit.has_changed and visit.fate != Fate.LOST)
        visit.outcome = UNCHANGED if is_unchanged else visit.fate
    changed = [(visit, visit.digest) for visit in visits if visit.digest and visit.has_changed]
    with transaction.atomic():
        pages = _pages_of(changed)
        rows = [(visit, digest, page) for (visit, digest), page in zip(changed, pages, strict=True)]
        own = [row for row in rows if row[0].link.document_id is None]
        stored = store([Arrival(sources[visit.link.source_id], digest.draft, page) for visit, digest, page in own])
        _mark_dead_links(visits)
    for (visit, digest, page), (document, change) in zip(own, stored, strict=True):
        if visit.fate != Fate.LOST:
            visit.outcome = UNCHANGED if document.is_kept and change is Change.UNCHANGED else document.status
        visit.document_id = document.pk
        visit.has_new_data = save_data(digest, sources[visit.link.source_id], document, page)
    for visit, digest, page in rows:
        if visit.link.document_id is not None:
            visit.outcome = ATTACHED
            document = attach(visit.link.document_id, visit.link.anchor, digest.draft, page)
            save_data(digest, sources[visit.link.source_id], document, page)


def save_data(digest: Digest, source: Source, document: Document, page_id: int) -> bool:
    """Whether any of its prices was new."""
    if source.kind == Source.Kind.WATCH:  # it roams for reports, and nobody has vetted the sites
        return False
    if digest.listings:
        store_listings(document, digest.listings)
    if not digest.quotes:
        return False
    tally = store_quotes(source, digest.quotes, document_id=document.pk, page_id=page_id)
    return bool(tally.added or tally.corrected or tally.held)


def _pages_of(changed: list[tuple[Visit, Digest]]) -> list[int]:
    """A crawl that was killed before it settled a new link has stored that page already."""
    unsettled = [digest.draft.key for visit, digest in changed if not visit.link.signature]
    rows = Document.objects.filter(key__in=unsettled).values_list("source", "key", "page__sha256", "page")
    stored = {(source, key, sha256): page for source, key, sha256, page in rows}
    known = [
        None if digest.copies[1:] else stored.get((visit.link.source_id, digest.draft.key, digest.copies[0].sha256))
        for visit, digest in changed
    ]
    new = [(visit.link.source_id, digest) for (visit, digest), page in zip(changed, known, strict=True) if not page]
    saved = iter(_save_pages(new))
    return [page or next(saved) for page in known]


def _save_pages(digests: list[tuple[int, Digest]]) -> list[int]:
    """Returns the id of each one's first page."""
    columns, now = (
        f"source_id, fetched_at, {', '.join(Copy._fields)}",
        connection.ops.adapt_datetimefield_value(timezone.now()),
    )
    firsts = sorted(
        insert(Page, columns, [(source, now, *digest.copies[0]) for source, digest in digests], "RETURNING id")
    )
    later = [
        (source, now, *copy, first)
        for (first,), (source, digest) in zip(firsts, digests, strict=True)
        for copy in digest.copies[1:]
    ]
    insert(Page, f"{columns}, first_part_id", later)
    return [first for (first,) in firsts]


def _mark_dead_links(visits: Sequence[Visit]) -> None:
    for visit in visits:
        is_dead = visit.fate == Fate.DEAD
        if is_dead or (visit.digest and visit.link.fate == Fate.DEAD):
            Document.objects.filter(key=visit.link.url, source=visit.link.source_id).update(link_is_dead=is_dead)
