"""The worker scans in a child process of low priority, which cannot hold up a crawl. Loaded before Django is."""

import time
from contextlib import AbstractContextManager

from shisui.apps.semantic.background import IDLE_SECONDS, start

_LOOK_SECONDS = 1.0


def scanning_in_background() -> AbstractContextManager[None]:
    from shisui.apps.accounts.background import in_background
    from shisui.apps.watch.gathering.backlog import has_work

    return in_background(lambda: start(keep_scanning) if has_work() else None, _LOOK_SECONDS)


def keep_scanning() -> None:
    from shisui.apps.watch.gathering.scanning import scan_pending

    worked_at = time.monotonic()
    while time.monotonic() - worked_at < IDLE_SECONDS:
        if scan_pending():
            worked_at = time.monotonic()
        time.sleep(_LOOK_SECONDS)
