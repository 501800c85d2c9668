"""Files that wait on disk for a person to confirm them, or for the worker."""

import re
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.utils import timezone

from shisui.apps.sensors.models import Draft, Upload

MAX_FILE_BYTES = 500 << 20
MAX_DRAFTS = 10  # for each person
KEPT_FOR = timedelta(days=1)


def path_of(file: str) -> Path:
    return Path(settings.DATA_DIR) / "sensor-uploads" / file


def keep(content: IO[bytes], name: str) -> str:
    suffix = re.search(r"\.[a-z0-9]{1,10}$", name.lower())
    path = path_of(uuid4().hex + (suffix[0] if suffix else ""))
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as copy:
        shutil.copyfileobj(content, copy, 1 << 20)
    return path.name


def discard(draft: Draft) -> None:
    draft.delete()
    if draft.file:
        path_of(draft.file).unlink(missing_ok=True)


def clear_abandoned() -> None:
    oldest = timezone.now() - KEPT_FOR
    for draft in Draft.objects.filter(touched_at__lt=oldest):
        discard(draft)
    wanted = {*Draft.objects.values_list("file", flat=True)}
    wanted |= {*Upload.objects.filter(result=None).values_list("file", flat=True)}
    for path in path_of("").glob("*"):
        with suppress(FileNotFoundError):
            if path.name not in wanted and path.stat().st_mtime < oldest.timestamp():
                path.unlink()
