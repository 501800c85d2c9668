"""Prometheus metrics. The client is imported on use, since it reads PROMETHEUS_MULTIPROC_DIR as it loads."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

if TYPE_CHECKING:
    from prometheus_client import Counter, Histogram

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1, 2.5, 10)


def share_between_processes() -> None:
    """Call before starting the web processes, so that whichever is asked answers for all."""
    if settings.METRICS_TOKEN:
        folder = os.environ[_SHARED_FOLDER] = tempfile.mkdtemp(prefix="shisui-metrics-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    requests, latencies = _instruments()
    requests.labels(route, method, status).inc()
    latencies.labels(route).observe(seconds)


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    from prometheus_client import CollectorRegistry, generate_latest
    from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
    from prometheus_client.multiprocess import MultiProcessCollector

    from shisui.site.edge.gauges import Gauges

    registry = CollectorRegistry()
    registry.register(Gauges())
    if _SHARED_FOLDER in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        for instrument in _instruments():
            registry.register(instrument)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@cache
def _instruments() -> tuple["Counter", "Histogram"]:
    from prometheus_client import Counter, Histogram

    return (
        Counter("shisui_requests", "Requests answered", ["route", "method", "status"], registry=None),
        Histogram("shisui_request_seconds", "Time to answer", ["route"], registry=None, buckets=_BUCKETS),
    )
