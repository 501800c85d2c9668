"""Judges changed documents, and then the stored ones that a new or edited topic has yet to see."""

import logging
import time
from collections.abc import Collection
from datetime import timedelta

from django.db import Error, transaction
from django.utils import timezone

from shisui.apps.accounts import audit
from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import Document
from shisui.apps.watch.gathering.backlog import has_work, topics_behind
from shisui.apps.watch.gathering.events import attach
from shisui.apps.watch.gathering.matching import Matcher
from shisui.apps.watch.gathering.reading import read
from shisui.apps.watch.gathering.recording import record, withdraw
from shisui.apps.watch.models import Hit, PendingScan, ScanLease, Topic
from shisui.apps.watch.models.events import Severity
from shisui.engine.opinion.assessment import Stance

BATCH = 200
_LEASE = timedelta(seconds=60)
logger = logging.getLogger(__name__)


def scan_pending() -> int:
    """Returns how many it judged. If another process is scanning, they take turns until nothing is left."""
    judged = 0
    while has_work():
        if (count := scan_batch()) is None:
            time.sleep(0.2)
        judged += count or 0
    return judged


def scan_batch() -> int | None:
    """None if another process holds the lease."""
    ScanLease.objects.get_or_create(pk=1)
    if not ScanLease.objects.filter(until__lte=timezone.now()).update(until=timezone.now() + _LEASE):
        return None
    try:
        return _scan_changes() or _scan_stored()
    finally:
        ScanLease.objects.update(until=timezone.now())


def matchers() -> list[Matcher]:
    return [Matcher(topic) for topic in Topic.objects.filter(paused=False)]


@transaction.atomic
def correct(person: User, hit: Hit, stance: str) -> None:
    """No scan changes it afterwards."""
    hit.refresh_from_db()
    audit.record(person, "hit-corrected", hit, f"{hit.stance} → {stance}")
    vars(hit).update(overruled(person, stance, hit.severity))
    hit.save()
    attach(hit)


def overruled(person: User, stance: str, severity: int | None) -> dict[str, object]:
    """The fields of a hit that a person's stance settles."""
    severity = (severity or Severity.MEDIUM.value) if stance == Stance.INCIDENT else None
    return {"stance": Stance(stance).value, "severity": severity, "corrected_by_id": person.pk}


def _scan_changes() -> int:
    changes = dict(PendingScan.objects.order_by("pk").values_list("pk", "document_id")[:BATCH])
    if ids := set(changes.values()):
        _judge(ids)
        PendingScan.objects.filter(pk__in=changes).delete()
    return len(ids)


def _scan_stored() -> int:
    """From the newest down, as those matter most."""
    behind = list(topics_behind())
    stored = Document.objects.filter(pk__lt=max((topic.unscanned_below for topic in behind), default=0))
    ids = list(stored.order_by("-pk").values_list("pk", flat=True)[:BATCH])
    _judge(ids)
    reached = ids[-1] if len(ids) == BATCH else 0
    for topic in behind:  # unless it was edited meanwhile, and so starts again
        same = Topic.objects.filter(pk=topic.pk, definition=topic.definition, unscanned_below=topic.unscanned_below)
        same.update(unscanned_below=min(reached, topic.unscanned_below))
    return len(ids)


def _judge(ids: Collection[int]) -> None:
    active, renewed = matchers(), timezone.now()
    entered_by = dict(Hit.objects.filter(document__in=ids).values_list("document", "entered_by"))
    for document in list(Document.objects.filter(pk__in=ids).order_by("pk")):
        try:
            finding = read(document, active, insisted=bool(entered_by.get(document.pk)))
        except Error:
            raise
        except Exception:  # one page must not hold up all those behind it
            logger.exception("Could not judge document %s", document.pk)
            continue
        if finding:
            record(document, finding)
        elif document.pk in entered_by:
            withdraw(document)
        if timezone.now() - renewed > _LEASE / 4:
            renewed = timezone.now()
            ScanLease.objects.update(until=renewed + _LEASE)
