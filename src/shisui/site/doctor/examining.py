"""Runs every check that can be run. One that fails does not stop the next."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from django import db

from shisui.engine.errors import InputError
from shisui.site.data_folder import data_path
from shisui.site.doctor import folder, setup, stores
from shisui.site.doctor.findings import Finding, Level, fault, warning
from shisui.site.startup import open_unchanged

Check = Callable[[], Iterable[Finding]]
Report = Iterator[tuple[str, Finding]]


def examine(*, deep: bool) -> Report:
    """Each finding with its subject."""
    yield from _run(settings=setup.variable_names)
    if data_path().is_dir():
        yield from _run(folder=folder.permissions, locks=folder.locks, disk=folder.disk, backup=folder.last_backup)
    if refusals := list(_run(start=_start)):
        yield from refusals
        return
    yield from _run(address=setup.address, queue=setup.queue)
    findings = list(_run(database=partial(stores.database, deep=deep)))
    yield from findings
    if any(finding.level == Level.FAULT for _, finding in findings):
        yield "the rest", warning("it cannot be checked without the database", "mend that, and run this again")
        return
    from shisui.site.doctor import work

    yield from _run(readings=partial(stores.readings, deep=deep), index=work.index, worker=work.workers)
    yield from _run(outbox=work.outbox, programs=work.programs, accounts=work.administrator)


def _start() -> Iterator[Finding]:
    try:
        open_unchanged()
    except sqlite3.DatabaseError as error:  # the queue's is the one database that is opened on starting
        yield fault(f"the queue cannot be opened: {error}", "stop Shisui and delete jobs.sqlite3; nothing is lost")


def _run(**checks: Check) -> Report:
    for subject, check in checks.items():
        try:
            for finding in check():
                yield subject, finding
        except InputError as error:  # its message says how to mend it
            yield subject, fault(str(error), "")
        except OSError as error:
            yield subject, fault(f"{error.filename}: {error.strerror}", "check the disk, and the file's owner and mode")
        except (db.Error, sqlite3.Error) as error:
            cause = str(error).partition("\n")[0]
            yield subject, fault(f"the database failed: {cause}", "run shisui doctor --deep; see the server's log")
