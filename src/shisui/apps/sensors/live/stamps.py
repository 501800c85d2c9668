"""The last time stamped on each key of a source, so that two untimed values never get the same one."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from shisui.apps.sensors.models import DataSource

Stamps = dict[str, int]
_of_subscribers: defaultdict[int, Stamps] = defaultdict(dict)


def stamps_of(source: DataSource) -> AbstractContextManager[Stamps]:
    """One thread subscribes to a source, but any web process may take its pushes."""
    return nullcontext(_of_subscribers[source.pk]) if source.kind == DataSource.Kind.MQTT else _shared(source.pk)


@contextmanager
def _shared(source: int) -> Iterator[Stamps]:
    path = Path(settings.DATA_DIR, "sensor-stamps", str(source))
    with FileLock(path.with_suffix(".lock")).acquire(poll_interval=0.001):
        try:
            before = json.loads(path.read_bytes())
        except (FileNotFoundError, ValueError):
            before = {}
        stamps = dict(before)
        yield stamps
        if stamps != before:
            path.write_text(json.dumps(stamps))
