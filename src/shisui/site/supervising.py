"""Keeps a worker running beside the web server."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from shisui.engine.processes import SPAWN
from shisui.site.worker import work

_STOP_SECONDS = 15
_LONGEST_PAUSE_SECONDS = 30
logger = logging.getLogger(__name__)


@contextmanager
def worker_running() -> Iterator[None]:
    stop = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stop])
    supervisor.start()
    try:
        yield
    finally:
        stop.set()
        supervisor.join()


def _supervise(stop: threading.Event) -> None:
    """The pause doubles while the worker keeps crashing as it starts."""
    pause = 0
    while not stop.wait(pause):
        began, status = time.monotonic(), _run_worker(stop)
        if status and not stop.is_set():
            logger.error("The worker ended with status %s, and will be started again", status)
        has_settled = time.monotonic() - began > _LONGEST_PAUSE_SECONDS
        pause = 2 if has_settled else min(2 * pause or 2, _LONGEST_PAUSE_SECONDS)


def _run_worker(stop: threading.Event) -> int | None:
    worker = SPAWN.Process(target=work, name="worker")
    worker.start()
    while worker.is_alive() and not stop.wait(0.2):
        pass
    worker.terminate()
    worker.join(_STOP_SECONDS)
    worker.kill()
    return worker.exitcode
