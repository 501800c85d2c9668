"""Which copy stands for its cluster in lists. It is stored, so that lists need no more than their index."""

from collections.abc import Collection, Iterable

from django.db import connection, transaction
from django.db.models import Case, When

from shisui.apps.catalog.models import Document, Status
from shisui.apps.catalog.visibility import is_public
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Source

TRUSTED_INSTITUTIONS = ("政府", "科研单位", "院校")
# An editor's pin comes first, or pinning a repost would show nothing.
BEST_FIRST = ("-pinned", Case(When(source__institution__in=TRUSTED_INSTITUTIONS, then=0), default=1), "listed_at", "pk")
_BATCH = 200


def choose_heads(clusters: Iterable[int]) -> None:
    """A public copy goes before any other, so nothing public is hidden behind what visitors cannot see."""
    for numbers in batched(clusters, _BATCH):
        copies = Document.objects.filter(cluster__in=numbers)
        copies = copies.order_by(Case(When(is_public(), then=0), default=1), *BEST_FIRST)
        with transaction.atomic(), connection.cursor() as cursor:
            heads: dict[int | None, int] = {}
            changes = []
            for pk, cluster, status, before in copies.values_list("pk", "cluster", "status", "repost_of"):
                head = heads.setdefault(cluster, pk) if status == Status.KEPT else pk
                if (repost_of := None if head == pk else head) != before:
                    changes.append((repost_of, pk))
            cursor.executemany(f"UPDATE {Document._meta.db_table} SET repost_of_id = %s WHERE id = %s", changes)


def follow_documents(ids: list[int], are_placed: bool = False, **_: object) -> None:
    if not are_placed:
        choose_heads(_clusters(pk__in=ids))


def follow_source(instance: Source, created: bool, update_fields: Collection[str] | None, **_: object) -> None:
    if not created and (update_fields is None or {"visibility", "institution"}.intersection(update_fields)):
        choose_heads(_clusters(source=instance))


def _clusters(**conditions: object) -> set[int]:
    found = Document.objects.filter(cluster__isnull=False, **conditions).values_list("cluster", flat=True)
    return {number for number in found if number}
