"""The one rule of who sees which document, and how much of it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from shisui.apps.accounts.access import EDITORS, Person
from shisui.apps.catalog.models import MAX_PINNED, Document, Status
from shisui.apps.sources.models import Visibility
from shisui.apps.sources.subqueries import sources_that_are


def public_documents() -> QuerySet[Document]:
    """For lists: one copy of each article."""
    return public_copies().filter(repost_of=None)


def pinned_documents(commodity: str | None = None) -> list[Document]:
    ids = list(Document.objects.filter(pinned=True).order_by("-listed_at").values_list("pk", flat=True))
    if not ids:
        return []
    pinned = among(public_documents(), ids).order_by("-listed_at")
    return [each for each in pinned if commodity in (None, each.commodity)][:MAX_PINNED]


def among(documents: QuerySet[Document], ids: Iterable[int] | RawSQL) -> QuerySet[Document]:
    """Those of `documents` with these ids. Asked directly, SQLite would read the whole index of statuses."""
    return Document.objects.filter(Exists(documents.filter(pk=OuterRef("pk"))), pk__in=ids)


def public_copies() -> QuerySet[Document]:
    return kept_documents().filter(is_public())


def kept_documents() -> QuerySet[Document]:
    return Document.objects.filter(status=Status.KEPT)


def held_documents() -> QuerySet[Document]:
    return kept_documents().filter(source__in=sources_that_are(Visibility.REVIEW), reviewed=False)


def sees_everything(person: Person) -> bool:
    return EDITORS.admits(person)


def documents_for(person: Person) -> QuerySet[Document]:
    return Document.objects.all() if sees_everything(person) else public_copies()


def may_read_in_full(person: Person, document: Document) -> bool:
    return document.source.full_text or sees_everything(person)


def is_public(source: str = "source") -> Q:
    """For any rows that reach a source by this path, and have a `reviewed` field."""
    published = Q(**{f"{source}__in": sources_that_are(Visibility.PUBLISHED)})
    return published | Q(**{f"{source}__in": sources_that_are(Visibility.REVIEW)}, reviewed=True)
