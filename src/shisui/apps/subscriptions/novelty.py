"""Which public documents are news, and since when. An archive is not, however lately it was collected."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from functools import cache

from django.db.models import Min, prefetch_related_objects
from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import among, is_public, kept_documents, public_copies
from shisui.apps.sources.models import Source
from shisui.apps.subscriptions.models import Approval

RECENT = timedelta(days=7)  # from publication to collection, besides the wait between a source's runs
LONGEST_HELD = timedelta(days=30)  # from collection to approval, or to any other change
MAX_UNDATED_A_DAY = 100  # a source that brings more is still working through its archive
_DAY = timedelta(days=1)


def news_among(ids: Collection[int]) -> Iterator[tuple[Document, datetime]]:
    """Each with the moment at which its article became public."""
    now = timezone.now()
    documents = list(among(public_copies(), ids).filter(collected_at__gte=now - LONGEST_HELD))
    prefetch_related_objects(documents, "source")
    prefetch_related_objects([each for each in documents if each.has_attachments], "attachments")
    approvals = _approvals([each.pk for each in documents if each.reviewed])
    firsts = _firsts({each.cluster for each in documents if each.cluster})
    is_settled = cache(lambda source: _is_settled(source, now))
    for document in documents:
        listed_at, collected_at = firsts.get(document.cluster, (document.listed_at, document.collected_at))
        wait = min(timedelta(hours=document.source.interval_hours), LONGEST_HELD)
        if document.collected_at - listed_at <= RECENT + wait and (
            document.published_at or is_settled(document.source)
        ):
            is_first = collected_at == document.collected_at
            yield document, approvals.get(document.pk, collected_at) if is_first else collected_at


def _approvals(ids: list[int]) -> dict[int, datetime]:
    Approval.objects.bulk_create([Approval(document_id=number) for number in ids], ignore_conflicts=True)
    return dict(Approval.objects.filter(pk__in=ids).values_list("pk", "at"))


def _firsts(clusters: set[int]) -> dict[int | None, tuple[datetime, datetime]]:
    """A repost is as old as the first public copy, whatever date it bears."""
    ids = list(Document.objects.filter(is_public(), cluster__in=clusters).values_list("pk", flat=True))
    copies = among(kept_documents(), ids).values_list("cluster").annotate(Min("listed_at"), Min("collected_at"))
    return {cluster: (listed_at, collected_at) for cluster, listed_at, collected_at in copies}


def _is_settled(source: Source, now: datetime) -> bool:
    """Whether an undated page that turns up there has probably just been written."""
    if source.kind in (Source.Kind.OWN, Source.Kind.IMPORT):
        return source.kind == Source.Kind.OWN
    first = source.documents.aggregate(first=Min("pk"))["first"]
    if not Document.objects.filter(pk=first, collected_at__lt=now - _DAY / 2).exists():
        return False
    lately = kept_documents().filter(source=source, listed_at__gte=now - _DAY, published_at=None)
    return lately[: MAX_UNDATED_A_DAY + 1].count() <= MAX_UNDATED_A_DAY
