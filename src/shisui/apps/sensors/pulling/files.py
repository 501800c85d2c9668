"""Reads what is new on a shelf. One bad file is reported once, and holds up no other."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from django.utils import timezone

from shisui.apps.sensors.models import DataSource, PolledFile
from shisui.apps.sensors.pulling.progress import cursor_of, report, save_cursor
from shisui.apps.sensors.storage.intake import take, text_keys
from shisui.apps.sensors.storage.tally import Tally
from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Fault
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.reading import read_batches
from shisui.engine.readings.pulling.shelves import Entry, Shelf, UnavailableError, nothing_matches, unexpected

QUIET = timedelta(seconds=60)  # a file that has stood still this long is taken as finished
QUIET_AT_BLOCK = timedelta(days=1)  # unless it ends at a block's edge: a buffered logger stops there, in mid-number
RETRY = timedelta(hours=1)  # a missing program, say, may have been installed
_BLOCK_BYTES = 512
_REWRITE_BYTES = 4

logger = logging.getLogger(__name__)


def read_shelf(source: DataSource, shelf: Shelf) -> None:
    entries = {entry.name: entry for entry in shelf.entries()}
    if not cursor_of(source):
        source.polled_files.all().delete()
        save_cursor(source)
    files, now = source.polled_files.all(), timezone.now()
    stamps = dict(files.values_list("name", "stamp"))
    waiting = set(files.filter(again_at__lte=now).values_list("name", flat=True))
    for entry in sorted(entries.values(), key=lambda entry: (entry.modified or 0, entry.name)):
        if entry.size and (stamps.get(entry.name) != entry.stamp or entry.name in waiting):
            _read(source, shelf, entry)
    if not entries:  # they are not forgotten: a share that has dropped looks like an empty folder
        if not stamps:
            raise nothing_matches()
        return
    for name in stamps.keys() - entries.keys():
        files.filter(name=name).delete()
    if not files.filter(fault="").exists() and (bad := files.last()):
        raise InputError(bad.fault)


@contextmanager
def sample_of(shelf: Shelf) -> Iterator[Path]:
    """The newest file, which is the likeliest to look like those to come."""
    entries = [entry for entry in shelf.entries() if entry.size]
    if not entries:
        raise nothing_matches()
    try:
        with shelf.fetched(max(entries, key=lambda entry: (entry.modified or 0, entry.name))) as path:
            yield path
    except UnavailableError as error:
        raise InputError(str(error)) from error


def _read(source: DataSource, shelf: Shelf, entry: Entry) -> None:
    file = source.polled_files.filter(name=entry.name).first() or PolledFile(source=source, name=entry.name)
    finished_at = _finished_at(file, entry)
    try:
        with shelf.fetched(entry) as path:
            _store(file, path, None if finished_at <= timezone.now() else finished_at)
    except UnavailableError as error:
        _note(file, Tally(), str(error) if finished_at <= timezone.now() else file.fault)
        file.again_at = timezone.now()
    file.stamp, file.size = entry.stamp, entry.size
    file.save()


def _finished_at(file: PolledFile, entry: Entry) -> datetime:
    """When its writer may be taken to have done. By our own clock, since the shelf's may be hours out."""
    now = timezone.now()
    if file.stamp != entry.stamp:
        file.changed_at = now
        if file.stamp and abs(entry.size - file.size) <= _REWRITE_BYTES and entry.size < _BLOCK_BYTES:
            return now  # a line of current values, written anew each time, never stands still
    if entry.is_whole or entry.is_old(now.timestamp()):
        return now
    return file.changed_at + (QUIET if entry.size % _BLOCK_BYTES else QUIET_AT_BLOCK)


def _store(file: PolledFile, path: Path, growing_until: datetime | None) -> None:
    source, tally, fault = file.source, Tally(), ""
    layout, as_text = Layout.model_validate(source.layout), text_keys(source)
    is_cut = _ends_within_a_line(path)
    batches = read_batches(path, layout, as_text=as_text, after=file.position, growing=bool(growing_until))
    while True:
        try:
            batch, position = next(batches)
        except StopIteration:
            break
        except InputError as error:
            fault = str(error)
            break
        except OSError:
            raise
        except Exception:
            logger.exception("Reading a file of source %s failed", source.pk)
            fault = str(unexpected())
            break
        tally += take(source, batch)
        if growing_until or not is_cut:  # a position is only ever at the start of a line
            file.position = position
    if growing_until:  # a fault may only mean that it is half written
        file.again_at = growing_until if fault or is_cut else None
        _note(file, tally, fault and file.fault)
    else:
        file.again_at = timezone.now() + RETRY if fault else None
        _note(file, tally, fault)


def _ends_within_a_line(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2))
        return not file.read().endswith((b"\n", b"\n\0"))


def _note(file: PolledFile, tally: Tally, fault: str) -> None:
    fault = fault.replace("\0", "")
    if fault and fault != file.fault:
        tally += Tally(unreadable=1, faults=[Fault(0, fault)])
    if tally != Tally():
        report(file.source, file.name, tally, is_first=not file.is_reported or bool(file.fault and not fault))
        file.is_reported = True
    file.fault = fault
