"""How the whole installation stands, counted afresh for each scrape. Every label is a word of our own."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import Error
from huey.contrib.djhuey import HUEY
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from shisui.apps.collect.health import count_failing
from shisui.apps.collect.models import Link
from shisui.apps.federation.models import Service
from shisui.apps.notify.models import Delivery
from shisui.apps.search.models import PendingDocument as PendingIndexing
from shisui.apps.semantic.models import PendingVector
from shisui.apps.sensors.models import Alarm, DataSource, Upload
from shisui.apps.subscriptions.models import PendingDocument as PendingMatch
from shisui.apps.watch.models import PendingScan
from shisui.site.heartbeats import live_workers


class Gauges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            from_database = list(_from_database())
        except Error:
            from_database = []
        yield GaugeMetricFamily("shisui_database_up", "1 if the database answers", bool(from_database))
        yield from from_database
        tasks = None
        with suppress(Exception):  # SQLite's errors or Redis's, whose driver may not be installed
            tasks = HUEY.pending_count()
        yield GaugeMetricFamily("shisui_task_queue_up", "1 if the queue that wakes workers answers", tasks is not None)
        if tasks is not None:
            yield GaugeMetricFamily("shisui_tasks_waiting", "Tasks that no worker has taken", tasks)


def _from_database() -> Iterator[GaugeMetricFamily]:
    waiting = {
        "links": Link.objects.filter(priority__isnull=False).count(),
        "vectors": PendingVector.objects.count(),
        "subscriptions": PendingMatch.objects.count(),
        "watch": PendingScan.objects.count(),
        "deliveries": Delivery.objects.filter(due_at__isnull=False).count(),
        "sensor_uploads": Upload.objects.filter(result=None).count(),
    }
    failing = {
        "sites": count_failing(),
        "services": Service.objects.filter(paused=False).exclude(fault="").count(),
        "sensors": DataSource.objects.filter(paused=False).exclude(fault="").count(),
    }
    yield _by("queue", "shisui_queue_depth", "Rows that wait for a worker", waiting)
    yield _by("kind", "shisui_failing_sources", "Sources whose last attempt failed", failing)
    yield GaugeMetricFamily("shisui_index_lag_documents", "Changes not yet indexed", PendingIndexing.objects.count())
    yield GaugeMetricFamily("shisui_open_alarms", "Alarms not yet ended", Alarm.objects.filter(ended_at=None).count())
    yield GaugeMetricFamily("shisui_live_workers", "Workers that were heard from lately", len(live_workers()))


def _by(label: str, name: str, meaning: str, counts: dict[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, count in counts.items():
        family.add_metric([key], count)
    return family
