"""Reads are written by a thread of their own, so an article's page never waits for the database's writer."""

import logging
import queue
import threading
from contextlib import suppress
from datetime import datetime
from functools import cache

from django.db import connection, transaction
from django.http import HttpRequest
from django.utils import timezone

from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import Document
from shisui.apps.feed.history import note
from shisui.apps.feed.models import Act

logger = logging.getLogger(__name__)
# A read is only a hint: one that does not fit here, or is still here at a restart, is let go.
waiting: queue.Queue[tuple[int, int, datetime]] = queue.Queue(1000)


def note_opening(request: HttpRequest, document: Document, **_: object) -> None:
    person = request.user
    is_prefetch = "prefetch" in request.headers.get("Sec-Purpose", "")
    if isinstance(person, User) and person.wants_recommendations and request.method == "GET" and not is_prefetch:
        transaction.on_commit(lambda: _hand_over(person.pk, document.pk))


def _hand_over(person_id: int, document_id: int) -> None:
    _start_writer()
    with suppress(queue.Full):
        waiting.put_nowait((person_id, document_id, timezone.now()))


@cache
def _start_writer() -> None:
    threading.Thread(target=_write, name="reads", daemon=True).start()


def _write() -> None:
    while True:
        person_id, document_id, at = waiting.get()
        try:
            note(person_id, document_id, Act.READ, at)
        except Exception:
            logger.exception("A read was not recorded")
        finally:
            connection.close()  # an idle one may be lost before the next read
            waiting.task_done()
