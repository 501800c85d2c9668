"""Child processes that behave the same on every system and never outlive their parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess

POOL_SIZE = min(os.cpu_count() or 1, 8)
GC_THRESHOLD = 50_000  # by default, the collector keeps walking the lexicon's many objects to find nothing


class _Process(SpawnProcess):
    def start(self) -> None:
        """The child inherits a block on Ctrl-C, which reaches the whole group: the parent decides what stops."""
        if sys.platform == "win32":
            return super().start()
        resource_tracker.ensure_running()  # its first start lifts the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Context(SpawnContext):
    Process = _Process


SPAWN = _Context()


def process_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(POOL_SIZE, SPAWN, _start_pool_process)


def when_parent_dies(action: Callable[[], object]) -> None:
    """Covers a parent that is killed outright, and so cannot stop its children."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            action()

    threading.Thread(target=watch, daemon=True).start()


def _start_pool_process() -> None:
    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows
    when_parent_dies(lambda: os._exit(1))
