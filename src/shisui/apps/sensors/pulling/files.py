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
from shisui.engine.readings.layouts.reading import Position, read_batches
from shisui.engine.readings.pulling.shelves import Entry, Shelf, UnavailableError, nothing_matches, unexpected

QUIET = timedelta(seconds=60)  # a file that has stood still this long is taken as finished
QUIET_AT_BLOCK = timedelta(days=1)  # unless it ends at a block's edge: a buffered logger stops there, in mid-number
RETRY = timedelta(hours=1)  # a missing program, say, may have been installed
_BLOCK_BYTES = 512
_REWRITE_BYTES = 4
_READ_WHOLE: Position = {}

logger = logging.getLogger(__name__)


def read_shelf(source: DataSource, shelf: Shelf) -> None:
    entries = {entry.name: entry for entry in shelf.entries()}
    if not cursor_of(source):
        source.polled_files.all().delete()
        save_cursor(source)
    files, now = source.polled_files.all(), timezone.now()
    stamps = dict(files.values_list("name", "stamp"))
    waiting = set(files.filter(again_at__lte=now).values_list("name", flat=True))
    for entry in sorted(entries.values(), key=_age_order):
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
    with shelf.fetched(max(entries, key=_age_order)) as path:
        yield path


def _age_order(entry: Entry) -> tuple[float, str]:
    return entry.modified or 0, entry.name


def _read(source: DataSource, shelf: Shelf, entry: Entry) -> None:
    file = source.polled_files.filter(name=entry.name).first() or PolledFile(source=source, name=entry.name)
    now, tally = timezone.now(), Tally()
    if file.stamp != entry.stamp:
        file.changed_at = now
    quiet_at, last_line_at = _finished_at(file, entry)
    try:
        with shelf.fetched(entry) as path:
            waits = last_line_at > now and _ends_within_a_line(path)
            tally, fault = _store(file, path, growing=last_line_at > now)
        file.again_at = last_line_at if waits and file.position != _READ_WHOLE else None
        if fault:
            file.again_at = quiet_at if quiet_at > now else now + RETRY
    except UnavailableError as error:
        fault, file.again_at = str(error), now
    _note(file, tally, file.fault if fault and quiet_at > now else fault)  # it may only be half written
    file.stamp, file.size = entry.stamp, entry.size
    file.save()


def _finished_at(file: PolledFile, entry: Entry) -> tuple[datetime, datetime]:
    """When a fault may be believed, and when a last line with no ending. By our clock: the shelf's may be hours out."""
    since = file.changed_at
    if entry.is_whole or entry.is_old(timezone.now().timestamp()):
        return since, since
    if entry.size % _BLOCK_BYTES == 0:
        return since + QUIET, since + QUIET_AT_BLOCK
    # A line of current values is written anew each time, so it never stands still.
    is_rewritten = file.stamp not in ("", entry.stamp) and abs(entry.size - file.size) <= _REWRITE_BYTES
    return since + QUIET, since if is_rewritten else since + QUIET


def _store(file: PolledFile, path: Path, *, growing: bool) -> tuple[Tally, str]:
    """With the file's fault, if it has one. A failure to store is not the file's, so that is raised."""
    source, tally = file.source, Tally()
    layout = Layout.model_validate(source.layout)
    batches = read_batches(path, layout, as_text=text_keys(source), after=file.position, growing=growing)
    while True:
        try:
            batch, position = next(batches)
        except StopIteration:
            return tally, ""
        except InputError as error:
            return tally, str(error)
        except Exception:
            logger.exception("Reading a file of source %s failed", source.pk)
            return tally, str(unexpected())
        tally += take(source, batch)
        file.position = position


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
