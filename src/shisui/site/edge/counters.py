"""Imported on use, since the client reads PROMETHEUS_MULTIPROC_DIR as it loads."""

from prometheus_client import Counter, Histogram

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1, 2.5, 10)
REQUESTS = Counter("shisui_requests", "Requests answered", ["route", "method", "status"], registry=None)
LATENCIES = Histogram("shisui_request_seconds", "Time to answer", ["route"], registry=None, buckets=_BUCKETS)
