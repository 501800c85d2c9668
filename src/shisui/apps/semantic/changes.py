"""All that a crawl pays for: one statement a batch, and a wake-up now and then."""

import time
from collections.abc import Collection

from django.db import transaction

from shisui.apps.semantic.models import PendingVector

WAKE_SECONDS = 2
_next_wake = 0.0


def note_changes(ids: Collection[int], **_: object) -> None:
    if ids:
        PendingVector.note(ids)
        # Robust, because the rows are safe by then and the schedule finds them within a minute.
        transaction.on_commit(_wake_soon, robust=True)


def _wake_soon() -> None:
    """The task is put off, so that it also covers the changes that send none."""
    global _next_wake
    if time.monotonic() >= _next_wake:
        from shisui.apps.semantic.tasks import wake_spaces

        _next_wake = time.monotonic() + WAKE_SECONDS
        wake_spaces.schedule(delay=WAKE_SECONDS)
