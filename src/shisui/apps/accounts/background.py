import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection

AFTER_FAILURE_SECONDS = 10  # so that a lasting fault does not flood the log
logger = logging.getLogger(__name__)


@contextmanager
def in_background(step: Callable[[], object], every_seconds: float) -> Iterator[None]:
    """Repeats the step on a thread, with a pause before each turn. Leaving waits for the turn under way."""
    stop = threading.Event()
    thread = threading.Thread(target=_repeat, args=[step, every_seconds, stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def is_outage(error: BaseException | None) -> bool:
    """By the names that every driver gives such errors, as readings are stored without Django's wrappers."""
    return any(kind.__name__ in ("OperationalError", "InterfaceError") for kind in type(error).__mro__)


def attempt(step: Callable[[], object]) -> bool:
    """Whether it succeeded. A failure is logged, and the caller should wait before trying again."""
    try:
        step()
    except Exception as error:
        if is_outage(error):
            logger.warning("A background step will be tried again, as the database failed: %s", error)
        else:
            logger.exception("A background step failed and will be tried again")
        connection.close()  # it may have been lost, and the next query opens a new one
        return False
    return True


def _repeat(step: Callable[[], object], every_seconds: float, stop: threading.Event) -> None:
    pause = every_seconds
    while not stop.wait(pause):
        pause = every_seconds if attempt(step) else max(every_seconds, AFTER_FAILURE_SECONDS)
    connection.close()
