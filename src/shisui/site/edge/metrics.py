"""Prometheus metrics. Nothing is counted, and the client is not loaded, until a token is set."""

import atexit
import os
import shutil
import tempfile

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def share_between_processes() -> None:
    """Call before starting the web processes, so that whichever is asked answers for all."""
    if settings.METRICS_TOKEN:
        folder = os.environ[_SHARED_FOLDER] = tempfile.mkdtemp(prefix="shisui-metrics-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    from shisui.site.edge.counters import LATENCIES, REQUESTS

    REQUESTS.labels(route, method, status).inc()
    LATENCIES.labels(route).observe(seconds)


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    from prometheus_client import CollectorRegistry, generate_latest
    from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
    from prometheus_client.multiprocess import MultiProcessCollector

    from shisui.site.edge.counters import LATENCIES, REQUESTS
    from shisui.site.edge.gauges import Gauges

    registry = CollectorRegistry()
    registry.register(Gauges())
    if _SHARED_FOLDER in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REQUESTS)
        registry.register(LATENCIES)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)
