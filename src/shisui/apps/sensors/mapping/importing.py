"""Imports confirmed uploads in short turns, noting after each batch where to go on from."""

import logging
import time
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from shisui.apps.sensors.mapping import kept
from shisui.apps.sensors.models import DataSource, Upload
from shisui.apps.sensors.storage.correcting import being_emptied
from shisui.apps.sensors.storage.importing import read_ahead
from shisui.apps.sensors.storage.intake import Tally, record, take, text_keys
from shisui.engine.disk import is_disk_full
from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Fault
from shisui.engine.readings.layouts.layout import layout_of
from shisui.engine.readings.layouts.reading import read_batches
from shisui.engine.readings.pulling.shelves import unexpected

AT_ONCE_BYTES = 50_000
TURN_SECONDS = 5.0
_LEASE = timedelta(seconds=90)
_MOST_ATTEMPTS = 3

logger = logging.getLogger(__name__)


def begin(upload: Upload) -> None:
    from shisui.apps.sensors.mapping.tasks import import_uploads

    if kept.path_of(upload.file).stat().st_size <= AT_ONCE_BYTES and _claim(upload):
        _work_on(upload)
    else:
        transaction.on_commit(lambda: import_uploads(), robust=True)


def take_a_turn() -> bool:
    """False when nothing waits. A file kept on another machine is left to that machine's worker."""
    for upload in _due().select_related("source__point__site").order_by("due_at"):
        if kept.path_of(upload.file).exists() and _claim(upload):
            _work_on(upload)
            return True
    return False


def _due() -> QuerySet[Upload]:
    return Upload.objects.filter(result=None, due_at__lte=timezone.now()).exclude(source__in=being_emptied())


def _claim(upload: Upload) -> bool:
    row = _due().filter(pk=upload.pk, due_at=upload.due_at)
    upload.due_at = timezone.now() + _LEASE
    return bool(row.update(due_at=upload.due_at, attempts=F("attempts") + 1))


def _work_on(upload: Upload) -> None:
    try:
        if upload.attempts >= _MOST_ATTEMPTS:
            raise unexpected()  # it takes the worker down each time
        if _read(upload):
            _finish(upload, "")
    except InputError as error:
        _finish(upload, str(error).replace("\0", ""))
    except Exception as error:
        if is_disk_full(error):  # no fault of the file, which is read on when the lease ends
            raise
        logger.exception("Importing upload %s failed", upload.pk)
        _finish(upload, str(unexpected()))


def _read(upload: Upload) -> bool:
    """True at the file's end. Only text can be read on from a position; other formats are read in one turn."""
    path, deadline = kept.path_of(upload.file), time.monotonic() + TURN_SECONDS
    size, tally = path.stat().st_size, _tally(upload) if upload.position else Tally()
    batches = read_batches(path, layout_of(upload.layout), as_text=text_keys(upload.source), after=upload.position)
    for batch, position in read_ahead(batches):
        tally += take(upload.source, batch)
        upload.tally = asdict(tally)
        progress = {"position": position, "percent": position["offset"] * 100 // size} if position else {}
        is_resting = bool(position) and time.monotonic() > deadline and size - position["offset"] > AT_ONCE_BYTES
        held, upload.due_at = _held(upload), timezone.now() + (timedelta() if is_resting else _LEASE)
        attempts = {"attempts": 0} if position else {}
        if not held.update(due_at=upload.due_at, tally=upload.tally, **progress, **attempts) or is_resting:
            return False
    return True


def _held(upload: Upload) -> QuerySet[Upload]:
    """Empty once its source is removed, or another worker has taken it over."""
    return Upload.objects.filter(pk=upload.pk, due_at=upload.due_at, result=None)


def _tally(upload: Upload) -> Tally:
    return Tally(**upload.tally | {"faults": [Fault(*fault) for fault in upload.tally.get("faults", [])]})


def _finish(upload: Upload, fault: str) -> None:
    tally = _tally(upload)
    if fault:
        tally.faults.insert(0, Fault(0, fault))
    with transaction.atomic():
        if not _held(upload).exists():
            return
        _held(upload).update(result=record(upload.source, upload.name, tally), fault=fault)
        DataSource.objects.filter(pk=upload.source_id).update(read_at=timezone.now())
    kept.path_of(upload.file).unlink(missing_ok=True)
