"""The worker leaves the work to child processes of low priority, which cannot hold up a crawl or its own stopping."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

import django

from shisui.engine.processes import SPAWN, when_parent_dies

IDLE_SECONDS = 30  # spares a slow crawl the start of a process for each page
_PAUSE_SECONDS = 3  # each fold makes every web process open the spaces again
_children: dict[Callable[[], None], BaseProcess] = {}
_starting = threading.Lock()


def start(job: Callable[[], None]) -> None:
    """Unless it is running already."""
    with _starting:
        if job not in _children or not _children[job].is_alive():
            _children[job] = SPAWN.Process(target=_run, args=[job], name=job.__name__, daemon=True)
            _children[job].start()


def keep_folding() -> None:
    from shisui.apps.semantic.updating import fold_pending

    worked_at = time.monotonic()
    while time.monotonic() - worked_at < IDLE_SECONDS:
        time.sleep(_PAUSE_SECONDS)
        if fold_pending():
            worked_at = time.monotonic()


def keep_fresh() -> None:
    from shisui.apps.semantic.updating import catch_up

    catch_up()


def _run(job: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, where `SPAWN` cannot block it
    when_parent_dies(lambda: os._exit(1))
    if sys.platform != "win32":
        os.nice(10)
    django.setup()
    job()
