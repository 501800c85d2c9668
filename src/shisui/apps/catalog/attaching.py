"""An attachment is searched, and shown, under the article that links to it."""

from django.db import transaction

from shisui.apps.catalog.drafts import Draft
from shisui.apps.catalog.labelling import follow_relevance
from shisui.apps.catalog.models import Attachment, Document
from shisui.apps.catalog.signals import documents_changed
from shisui.apps.sources.models import Visibility
from shisui.engine.text.masking import mask_personal_numbers


@transaction.atomic
def attach(document_id: int, name: str, draft: Draft, page_id: int) -> Document:
    document = Document.objects.select_related("source").get(pk=document_id)
    if document.reviewed and document.source.visibility == Visibility.REVIEW:
        return document  # only what the editor saw may be public
    name = mask_personal_numbers(name) or draft.article.title or ""
    values = {"name": name, "text": draft.article.text, "page_id": page_id}
    Attachment.objects.update_or_create(document=document, url=draft.url, defaults=values)
    if draft.verdict.agricultural or draft.has_farm_data:  # a two-line notice says little by itself
        document.has_farm_data = True
        follow_relevance(document, document.source)
    document.has_attachments = True
    document.save(update_fields=["has_farm_data", "has_attachments", "status"])
    documents_changed.send(Document, ids=[document.pk])
    return document
