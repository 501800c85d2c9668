"""A finding into a hit. Recording the same finding again changes nothing."""

from typing import Any

from django.db import transaction

from shisui.apps.catalog.models import Document
from shisui.apps.sources.models import Page, Source
from shisui.apps.watch.gathering.events import attach
from shisui.apps.watch.gathering.reading import Finding
from shisui.apps.watch.models import Hit
from shisui.engine.opinion.assessment import Stance
from shisui.engine.web.urls import site_of


@transaction.atomic
def record(document: Document, finding: Finding) -> Hit:
    hit = _hit_of(document)
    if hit.document_id == document.pk and _changed(hit, _fields(hit, document, finding)):
        hit.save()
        hit.topics.add(*finding.topics)
        attach(hit)
    if hit.document_id == document.pk and not (hit.event_id or hit.entered_by_id):
        hit.topics.set([*finding.topics, *hit.topics.filter(paused=True)])
    else:
        hit.topics.add(*finding.topics)
    return hit


@transaction.atomic
def withdraw(document: Document) -> None:
    """It is on no topic now. Its hit stays if an event cites it, a person has had a say, or its topic is paused."""
    hit = Hit.objects.filter(document=document).first()
    if hit and not (hit.event_id or hit.corrected_by_id or hit.topics.filter(paused=True).exists()):
        hit.delete()
    elif hit and hit.page_id != document.page_id:
        Hit.objects.filter(pk=hit.pk).update(later_page=document.page_id, later_stance=Stance.UNRELATED)


def _hit_of(document: Document) -> Hit:
    """One address is one report, however many sources collected it. A topic's copy gives way to any other."""
    same = Document.objects.filter(key=document.key, url=document.url) if document.url == document.key else None
    hits = Hit.objects.all()
    hit = hits.filter(document=document).first() or (same is not None and hits.filter(document__in=same).first())
    if not hit:
        return Hit(document=document)
    if hit.document_id != document.pk and hit.document.source.kind == Source.Kind.WATCH != document.source.kind:
        hit.document = document
        hit.save(update_fields=["document"])
    return hit


def _fields(hit: Hit, document: Document, finding: Finding) -> dict[str, Any]:
    fields = finding.fields | {
        "at": document.listed_at,
        "title": document.title[:200],
        "site": site_of(document.url)[:255],
        "page_id": document.page_id,
    }
    if hit.event_id and _is_another_copy(hit, document):
        fields["page_id"] = hit.page_id
    elif hit.event_id and hit.page_id not in (None, document.page_id):
        # A site may soften or withdraw its report, so the version that an event cites stays, with what it said.
        later = {"later_page_id": document.page_id, "later_stance": fields["stance"]}
        if fields["stance"] not in (hit.stance, Stance.INCIDENT):
            return later
        fields |= later | {
            "page_id": hit.page_id,
            "at": hit.at,
            "sentences": _both(hit.sentences, fields["sentences"]),
            "names": {kind: _both(hit.names.get(kind, []), names) for kind, names in fields["names"].items()},
        }
    if hit.event_id and hit.failures:  # an attachment may be replaced too
        if fields["stance"] != hit.stance and not hit.corrected_by_id:
            return {"later_stance": fields["stance"]}
        cited = [row | {"page": None} for row in hit.failures]
        fields["failures"] = hit.failures + [row for row in fields["failures"] if row | {"page": None} not in cited]
    if hit.corrected_by_id:
        return {name: value for name, value in fields.items() if name not in ("stance", "severity", "kinds")}
    return fields


def _is_another_copy(hit: Hit, document: Document) -> bool:
    """Of the very bytes that the hit cites, as when a public source follows a topic to a page."""
    hashes = list(Page.objects.filter(pk__in=[hit.page_id, document.page_id]).values_list("sha256", flat=True))
    return len(hashes) == 2 and hashes[0] == hashes[1]


def _both(earlier: list[str], later: list[str]) -> list[str]:
    return list(dict.fromkeys([*earlier, *later]))


def _changed(hit: Hit, fields: dict[str, Any]) -> bool:
    """Sets the fields, and says whether that needs saving."""
    differs = hit.pk is None or any(getattr(hit, name) != value for name, value in fields.items())
    for name, value in fields.items():
        setattr(hit, name, value)
    return differs
