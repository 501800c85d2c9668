"""Each worker says every few seconds that it is alive, in the database and in the data folder."""

import os
import socket
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import Error
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from shisui.apps.accounts.background import in_background
from shisui.site.models import Heartbeat

FOLDER_NAME = "workers"
BEAT_SECONDS = 3
LIFE = timedelta(seconds=20)
_FORGOTTEN_AFTER = timedelta(hours=1)


def live_workers() -> list[Heartbeat]:
    return list(living().order_by("started_at"))


def living() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__gt=timezone.now() - LIFE)


def living_count() -> int:
    return living().count()


def is_eldest(heartbeat: Heartbeat) -> bool:
    return not living().filter(started_at__lt=heartbeat.started_at).exists()


@contextmanager
def beating() -> Iterator[Heartbeat]:
    heartbeat = Heartbeat(uuid.uuid4(), socket.gethostname(), os.getpid(), timezone.now())
    try:
        with _lock(heartbeat):
            _beat(heartbeat)
            with in_background(lambda: _beat(heartbeat), BEAT_SECONDS):
                yield heartbeat
    finally:
        with suppress(Error):
            _forget(heartbeat)


def beats_in_this_folder(heartbeat: Heartbeat) -> bool:
    """A copy of the worker's folder falls behind within seconds."""
    try:
        with _path(heartbeat).open() as file:  # opening makes NFS ask the server afresh
            return os.fstat(file.fileno()).st_mtime > heartbeat.seen_at.timestamp() - BEAT_SECONDS
    except FileNotFoundError:
        return not Heartbeat.objects.filter(pk=heartbeat.pk).exists()  # it has just stopped


def is_any_beating() -> bool:
    """By the files alone, for when the tables are of another release."""
    for path in Path(settings.DATA_DIR, FOLDER_NAME).glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime > (timezone.now() - LIFE).timestamp():
                return True
    return False


def _beat(heartbeat: Heartbeat) -> None:
    heartbeat.seen_at, path = timezone.now(), _path(heartbeat)
    path.parent.mkdir(exist_ok=True)
    path.touch()  # empty, so that a full disk does not stop it
    os.utime(path, (heartbeat.seen_at.timestamp(),) * 2)
    heartbeat.save()
    for other in Heartbeat.objects.exclude(pk=heartbeat.pk):
        # A free lock shows a death on this machine at once. Another machine's lock may only be out of reach.
        if other.machine == heartbeat.machine or other.seen_at < heartbeat.seen_at - _FORGOTTEN_AFTER:
            with suppress(Timeout):
                _lock(other).acquire(blocking=False).lock.release()
                _forget(other)


def _forget(heartbeat: Heartbeat) -> None:
    Heartbeat.objects.filter(pk=heartbeat.pk).delete()
    for path in (_path(heartbeat), Path(_lock(heartbeat).lock_file)):
        path.unlink(missing_ok=True)


def _lock(heartbeat: Heartbeat) -> FileLock:
    return FileLock(_path(heartbeat).with_suffix(".lock"))


def _path(heartbeat: Heartbeat) -> Path:
    return Path(settings.DATA_DIR, FOLDER_NAME, heartbeat.pk.hex)
