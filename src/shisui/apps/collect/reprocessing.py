"""Stored pages into documents, prices and listings again, with today's extractor and settings, and no fetch."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from shisui.apps.catalog.attaching import attach
from shisui.apps.catalog.models import Attachment, Document
from shisui.apps.catalog.storing import Arrival, Change, store
from shisui.apps.collect.digesting import Digest
from shisui.apps.collect.models import Link
from shisui.apps.collect.pipeline import save_data
from shisui.apps.collect.rereading import reread
from shisui.apps.collect.runs import plan_for
from shisui.apps.prices.retracting import cited_pages, retract_others
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Page, Reprocessing, Source
from shisui.engine.processes import process_pool

PAGES_IN_A_BATCH = 40


def reprocess(jobs: Iterable[Reprocessing]) -> Iterator[int]:
    """Yields the number of pages in each batch once it is saved. Stop anywhere: a job carries on from there."""
    with process_pool() as pool:
        for job in jobs:
            yield from _work_through(job, pool)


def pages_left(job: Reprocessing) -> list[int]:
    """The latest version of each address, any that gave prices, and every reply to a POST."""
    source = job.source
    pages = source.pages.filter(first_part=None, pk__gt=job.last_page_id)
    if source.request_body:  # rows move down an interface's pages, so no reply replaces another
        return list(pages.order_by("pk").values_list("pk", flat=True))
    latest = pages.values("url").annotate(latest=Max("pk")).values_list("latest", flat=True)
    # A page that is rewritten every day holds each day's prices in another version.
    return sorted({*latest, *(pk for pk in cited_pages(source) if pk > job.last_page_id)})


def _work_through(job: Reprocessing, pool: Executor) -> Iterator[int]:
    same_request = Reprocessing.objects.filter(pk=job.pk, asked_at=job.asked_at)
    ids, read = pages_left(job), partial(reread, plan=plan_for(job.source))
    for some in batched(ids, PAGES_IN_A_BATCH):
        batch = Page.objects.filter(pk__in=some)
        pages = list(batch.order_by("pk").prefetch_related("later_parts"))
        digests = pool.map(read, map(_parts, pages), (timezone.localtime(p.fetched_at) for p in pages), chunksize=5)
        source = Source.objects.get(pk=job.source_id)  # afresh, as an operator may have changed who sees it
        for page, digest in zip(pages, digests, strict=True):
            job.unreadable += digest is None
            job.changed += bool(digest and not digest.obstacle and _save(source, page, digest))
        job.read, job.last_page_id = job.read + len(pages), pages[-1].pk
        if not same_request.update(
            last_page_id=job.last_page_id, read=job.read, changed=job.changed, unreadable=job.unreadable
        ):
            return
        yield len(pages)
    same_request.update(finished_at=timezone.now())


def _parts(page: Page) -> list[tuple[str, str, bytes]]:
    later = sorted(page.later_parts.all(), key=lambda part: part.pk)
    return [(part.url, part.content_type, bytes(part.compressed)) for part in (page, *later)]


def _save(source: Source, page: Page, digest: Digest) -> bool:
    """Whether anything changed."""
    link = source.links.filter(url=page.url, document__isnull=False).first()
    with transaction.atomic():
        document, has_changed = _save_attachment(link, page, digest) if link else _save_document(source, page, digest)
    has_new_data = save_data(digest, source, document, page.pk)
    retracted = retract_others(source, digest.quotes, document_id=document.pk, page_id=page.pk)
    return has_changed or has_new_data or bool(retracted)


def _save_document(source: Source, page: Page, digest: Digest) -> tuple[Document, bool]:
    old = source.documents.filter(key=digest.draft.key).first()
    if old and _is_better(old, page, digest):
        return old, False
    [(document, change)] = store([Arrival(source, digest.draft, page.pk)])
    return document, change is not Change.UNCHANGED


def _save_attachment(link: Link, page: Page, digest: Digest) -> tuple[Document, bool]:
    assert link.document is not None
    old = link.document.attachments.filter(url=digest.draft.url).first()
    if old and (_is_better(old, page, digest) or old.text == digest.draft.article.text):
        return link.document, False
    document = attach(link.document.pk, link.anchor, digest.draft, page.pk)
    return document, document.attachments.filter(url=digest.draft.url, text=digest.draft.article.text).exists()


def _is_better(old: Document | Attachment, page: Page, digest: Digest) -> bool:
    """It has the body that this reading lacks, or a crawl has brought a newer page meanwhile."""
    return bool(old.text and not digest.draft.article.text.strip()) or (old.page_id or 0) > page.pk
