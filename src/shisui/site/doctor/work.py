"""Whether the work is getting done. These checks need a sound database."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from importlib.util import find_spec

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from shisui.apps.accounts import first_administrator
from shisui.apps.federation.models import Service
from shisui.apps.notify.claiming import sendable
from shisui.apps.notify.models import Delivery
from shisui.apps.search.indexing import index_state
from shisui.apps.sensors.models import DataSource
from shisui.site.doctor.findings import Finding, fault, ok, warning
from shisui.site.heartbeats import beats_in_this_folder, live_workers

MOST_PENDING_DOCUMENTS = 10_000
LATE_MINUTES = 15
_ACCESS = r"\.(mdb|accdb)"
_DRIVERS = {"mysql": "pymysql", "postgresql": "pg8000"}


def index() -> Iterator[Finding]:
    state = index_state()
    if not state.is_reachable:
        yield fault(state.problem, "start OpenSearch, or correct SHISUI_OPENSEARCH_URL")
    elif not state.is_complete:
        report = warning if live_workers() else fault
        yield report("it is missing, damaged or still being built", "wait for the worker, or run shisui reindex")
    elif state.pending > MOST_PENDING_DOCUMENTS:
        yield warning(f"changes waiting: {state.pending:,}", "keep a worker running; it catches up by itself")
    else:
        yield ok(f"complete; changes waiting: {state.pending:,}")


def workers() -> Iterator[Finding]:
    if not (living := live_workers()):
        yield fault("none is running, so nothing is collected or sent", "run shisui serve, or shisui worker")
    for worker in living:
        if beats_in_this_folder(worker):
            yield ok(str(worker))
        else:
            yield fault(f"{worker} has another data folder", "give every machine the same shared folder in SHISUI_DATA")


def outbox() -> Iterator[Finding]:
    if late := sendable(timezone.now() - timedelta(minutes=LATE_MINUTES)).count():
        yield fault(f"messages over {LATE_MINUTES} minutes late: {late:,}", "start or restart the worker; see its log")
    elif failing := Delivery.objects.filter(due_at__isnull=False, failures__gt=0).count():
        yield warning(f"messages being tried again: {failing:,}", "an administrator's desk links to the reasons")
    else:
        yield ok("no message is late")


def programs() -> Iterator[Finding]:
    """Those that Shisui does not install itself."""
    sources = DataSource.objects.filter(paused=False)
    systems = {*Service.objects.filter(paused=False).values_list("kind", flat=True)}
    systems |= {each.get("system") for each in sources.filter(kind="database").values_list("options", flat=True)}
    findings = [
        fault(f"a source needs the driver for {system}", f'pip install ".[{system}]"')
        for system, driver in _DRIVERS.items()
        if system in systems and not find_spec(driver)
    ]
    reads_access = Q(options__iregex=_ACCESS) | Q(imports__name__iregex=_ACCESS)
    if not shutil.which("mdb-export") and sources.filter(reads_access).exists():
        findings.append(fault("a source reads Access files", "install mdbtools, as with apt install mdbtools"))
    yield from findings or [ok("the sources have the programs and drivers that they need")]


def administrator() -> Iterator[Finding]:
    if first_administrator.is_needed():
        yield warning("there is no administrator", "open the link that shisui serve prints as it starts")
    elif settings.IS_DEMO:
        yield warning("this folder holds the demo's sample data", "name another in SHISUI_DATA for real work")
    else:
        yield ok("there is an administrator")
