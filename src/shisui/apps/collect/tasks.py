import threading
from contextlib import suppress

from django.conf import settings
from django.utils import timezone
from filelock import FileLock, Timeout
from huey import crontab
from huey.contrib.djhuey import db_periodic_task, db_task

from shisui.apps.collect.models import CHANGING, MAX_LISTS, Link
from shisui.apps.sources.models import Reprocessing, Source

stopping = threading.Event()


def collect_soon(source: Source) -> None:
    """A person is asking, so its lists do not wait to fall due."""
    now = timezone.now()
    nearest = source.links.filter(fate__in=CHANGING, number=0).order_by("depth")[:MAX_LISTS]
    Link.objects.filter(pk__in=nearest).update(due_at=now)
    Source.objects.filter(pk=source.pk).update(due_at=now, paused=False)


def ask_to_reprocess(source: Source) -> Reprocessing:
    """From the first page, even if an earlier request is half done: that one may have used older settings."""
    afresh = {"asked_at": timezone.now(), "finished_at": None, "last_page_id": 0}
    counts = {"read": 0, "changed": 0, "unreadable": 0}
    return Reprocessing.objects.update_or_create(source=source, defaults=afresh | counts)[0]


def reprocess_soon(source: Source) -> None:
    ask_to_reprocess(source)
    wake_reprocessor()


@db_task()
def wake_reprocessor() -> None:
    pending = Reprocessing.objects.filter(finished_at=None).order_by("asked_at")
    if not pending.exists():
        return
    with suppress(Timeout), FileLock(settings.DATA_DIR / "reprocessing.lock", blocking=False):  # one worker at a time
        from shisui.apps.collect.reprocessing import reprocess  # the web process only queues this

        while not stopping.is_set() and (jobs := list(pending.all())):
            for _ in reprocess(jobs):
                if stopping.is_set():
                    break


@db_periodic_task(crontab())
def resume_reprocessing() -> None:
    wake_reprocessor.call_local()
