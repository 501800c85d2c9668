from itertools import groupby

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from shisui.apps.catalog import panels
from shisui.apps.catalog.classes import class_names
from shisui.apps.catalog.heads import BEST_FIRST
from shisui.apps.catalog.label_names import shown_labels
from shisui.apps.catalog.models import LATEST_FIRST, Document
from shisui.apps.catalog.signals import document_opened
from shisui.apps.catalog.visibility import (
    documents_for,
    held_documents,
    may_read_in_full,
    pinned_documents,
    public_copies,
    public_documents,
    sees_everything,
)

DOCUMENTS_PER_PAGE = 20
MAX_LISTED = 10_000  # counting them all would be most of the page's time; search reaches the rest
MAX_COPIES = 50


def document(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(documents_for(request.user).select_related("source"), pk=pk)
    document_opened.send_robust(Document, request=request, document=shown)
    in_full = may_read_in_full(request.user, shown)
    context = {
        "document": shown,
        "in_full": in_full,
        "is_public": not sees_everything(request.user) or public_copies().filter(pk=pk).exists(),
        "is_held": sees_everything(request.user) and held_documents().filter(pk=pk).exists(),
        "copies": _other_copies(shown),
        "labels": list(shown_labels(shown)),
        "blocks": blocks_of(shown.text if in_full else shown.excerpt),
        "panels": panels.templates,
    }
    return render(request, "catalog/document.html", context)


def latest(request: HttpRequest, commodity: str | None = None) -> HttpResponse:
    documents = public_documents().prefetch_related("source").order_by(*LATEST_FIRST)
    names = class_names()
    if commodity:
        if commodity not in names:
            raise Http404
        documents = documents.filter(commodity=commodity)
    page = Paginator(documents[:MAX_LISTED], DOCUMENTS_PER_PAGE).get_page(request.GET.get("page"))
    pinned = pinned_documents(commodity) if page.number == 1 else []
    context = {"page": page, "pinned": pinned, "commodity": commodity, "commodities": names}
    return render(request, "catalog/latest.html", {**context, "heading": names.get(commodity or "")})


def _other_copies(shown: Document) -> list[Document]:
    if shown.cluster is None:
        return []
    copies = public_copies().filter(cluster=shown.cluster).exclude(pk=shown.pk)
    return list(copies.prefetch_related("source").order_by(*BEST_FIRST)[:MAX_COPIES])


def blocks_of(text: str) -> list[tuple[bool, list[list[str]]]]:
    """Runs of table rows, and runs of paragraphs, each with whether it is a table."""
    lines = [line.split("\t") for line in text.split("\n") if line.strip()]
    return [(is_table, list(run)) for is_table, run in groupby(lines, key=lambda cells: len(cells) > 1)]
