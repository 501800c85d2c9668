"""Which documents are copies of one article. Call these inside the transaction that stores the documents.

A cluster is named by the id of its founder, the first copy to arrive. Only founders are filed under their marks and
compared with, so a document costs the same however many there are, and a cluster cannot drift from copy to copy.
"""

from collections.abc import Iterable, Sequence

from django.db import connection

from shisui.apps.catalog.heads import choose_heads
from shisui.apps.catalog.models import Document, Mark, Status
from shisui.apps.catalog.rows import insert
from shisui.apps.sources.batches import batched
from shisui.engine.text.fingerprints import are_of_one_template, is_mostly_figures, is_repost, marks, resembles

_MARKS_A_QUERY = 900
_COMPARED = ("source_id", "title", "text", "published_at", "fingerprint", "cluster")


def cluster(documents: Sequence[Document]) -> None:
    """Place saved documents that are in no cluster. A copy of what was taken down is dropped."""
    documents = [document for document in documents if document.fingerprint]
    filed = _filed_under([mark for document in documents for mark in marks(document.fingerprint)])
    unplaced = {document.pk for document in documents}
    likely = {number for document in documents for number in _likely_originals(document, filed)} - unplaced
    founders = Document.objects.only(*_COMPARED).in_bulk(likely)
    new_marks: dict[int, int] = {}
    clusters: dict[int, list[Document]] = {}
    for document in documents:
        candidates = (founders[number] for number in _likely_originals(document, filed) if number in founders)
        if founder := next((each for each in candidates if _is_copy(document, each)), None):
            clusters.setdefault(founder.cluster or founder.pk, [founder]).append(document)
            continue
        founders[document.pk] = document
        for mark in marks(document.fingerprint):
            filed[mark], new_marks[mark] = (document.pk, bytes(document.fingerprint)), document.pk
    # The newest text takes a shared mark over: of a year's bulletins, today's is the one being reposted.
    replacing = "ON CONFLICT (id) DO UPDATE SET document_id = excluded.document_id"
    insert(Mark, "id, document_id", sorted(new_marks.items()), replacing)
    if clusters:
        _join(clusters)


def save_changed(document: Document) -> None:
    """Save it and place it anew. If it founded a cluster, the other copies find each other again."""
    left = Document.objects.filter(pk=document.pk).values_list("cluster", flat=True).first()
    is_founder = left is not None and left == document.pk
    others = list(Document.objects.filter(cluster=left).exclude(pk=document.pk).order_by("pk")) if is_founder else []
    if is_founder:
        Document.objects.filter(cluster=left).update(cluster=None, repost_of=None)
    for each in (document, *others):
        each.cluster = each.repost_of_id = None
    document.save()
    cluster([document, *others])
    if left:
        choose_heads([left])


def _filed_under(wanted: list[int]) -> dict[int, tuple[int, bytes]]:
    filed: dict[int, tuple[int, bytes]] = {}
    with connection.cursor() as cursor:
        for some in batched(wanted, _MARKS_A_QUERY):
            cursor.execute(
                f"SELECT mark.id, document.id, fingerprint FROM {Mark._meta.db_table} mark"
                f" JOIN {Document._meta.db_table} document ON document.id = mark.document_id"
                f" WHERE mark.id IN ({','.join(['%s'] * len(some))})",
                some,
            )
            filed |= {mark: (number, bytes(fingerprint)) for mark, number, fingerprint in cursor.fetchall()}
    return filed


def _likely_originals(document: Document, filed: dict[int, tuple[int, bytes]]) -> Iterable[int]:
    found = dict(filed[mark] for mark in marks(document.fingerprint) if mark in filed)
    return [number for number in found if number != document.pk and resembles(document.fingerprint, found[number])]


def _is_copy(document: Document, founder: Document) -> bool:
    is_another_day = document.source_id == founder.source_id and document.published_at != founder.published_at
    if is_another_day and is_mostly_figures(document.text):  # a bulletin whose prices have not moved
        return False
    return not are_of_one_template(document.title, founder.title) and is_repost(document.text, founder.text)


def _join(clusters: dict[int, list[Document]]) -> None:
    rows = [(number, document.pk) for number, documents in clusters.items() for document in documents]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Document._meta.db_table} SET cluster = %s WHERE id = %s", rows)
    taken_down = set(Document.objects.filter(cluster__in=clusters, taken_down=True).values_list("cluster", flat=True))
    for number, (founder, *copies) in clusters.items():
        founder.cluster = number
        for copy in copies:
            copy.cluster = number
            if number in taken_down and not copy.reviewed:
                copy.status, copy.reviewed, copy.taken_down = Status.REJECTED, True, True
                copy.save(update_fields=["status", "reviewed", "taken_down"])
    choose_heads(clusters)
