import os
import signal
from contextlib import ExitStack, suppress

import pytest


@pytest.fixture
def start_worker(tmp_path):
    """Each is killed with its children when the test ends."""
    with ExitStack() as stack:

        def start(shisui):
            log = stack.enter_context((tmp_path / "workers.log").open("a"))
            worker = stack.enter_context(shisui.start("worker", stdout=log, stderr=log))
            stack.callback(_kill, worker)
            return worker

        yield start


def _kill(worker):
    with suppress(ProcessLookupError):
        os.killpg(worker.pid, signal.SIGKILL)
