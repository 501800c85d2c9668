from operator import attrgetter
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from shisui.apps.accounts.access import EVERYONE
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.catalog.models import LATEST_FIRST, Document
from shisui.apps.catalog.visibility import documents_for, may_read_in_full, public_documents

router = Router(tags=["documents"])


class DocumentSummary(Schema):
    id: int
    title: str | None
    url: str | None = Field(description="The original page")
    source: str
    published: str | None = Field(description="An ISO day, or a day and time")
    commodity: str | None
    excerpt: str

    @staticmethod
    def resolve_title(document: Document) -> str | None:
        return document.title or None

    @staticmethod
    def resolve_url(document: Document) -> str | None:
        return document.url or None

    @staticmethod
    def resolve_source(document: Document) -> str:
        return str(document.source)

    @staticmethod
    def resolve_commodity(document: Document) -> str | None:
        return document.commodity or None


_READERS = {
    name: getattr(DocumentSummary, f"resolve_{name}", attrgetter(name)) for name in DocumentSummary.model_fields
}


def summary_of(document: Document) -> dict[str, object]:
    """As `DocumentSummary` gives it, without the cost of validation."""
    return {name: read(document) for name, read in _READERS.items()}


class DocumentDetail(DocumentSummary):
    text: str | None = Field(description="Null for visitors, unless the source is set to full text")
    score: float = Field(description="From 0 to 1; agricultural from 0.5 up")
    products: list[str]
    discipline: str = Field(description="Empty if not known; a branch follows a slash")
    resource: str
    region: str = Field(description="A division code, or a country's two letters")
    institution: str = Field(alias="source.institution")
    evidence: dict[str, str] = Field(description="For each label, the words that decided it")

    @staticmethod
    def resolve_text(document: Document, context: dict[str, Any]) -> str | None:
        return document.text if may_read_in_full(context["request"].user, document) else None


@router.get("/documents", response=list[DocumentSummary], auth=ApiAccess(EVERYONE))
@paginate(ApiPages, page_size=20)
def list_documents(request: HttpRequest, commodity: str | None = None) -> QuerySet[Document]:
    """The public documents, newest first."""
    documents = public_documents().prefetch_related("source").order_by(*LATEST_FIRST)
    return documents.filter(commodity=commodity) if commodity else documents


@router.get("/documents/{int:id}", response=DocumentDetail, auth=ApiAccess(EVERYONE))
def get_document(request: HttpRequest, id: int) -> Document:
    return get_object_or_404(documents_for(request.user).select_related("source"), pk=id)
