import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from shisui.site.edge import metrics
from shisui.site.edge.logs import ACCESS_LOGGER, method_and_route

logger = logging.getLogger(ACCESS_LOGGER)


class ObservingMiddleware:
    """Times each request, for the access log and the metrics."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = self._get_response(request)
        seconds, status = time.perf_counter() - began, response.status_code
        method, route = method_and_route(request)
        logger.info("%s %s %s %d %.0f ms", request.META.get("REMOTE_ADDR"), method, route, status, seconds * 1000)
        if settings.METRICS_TOKEN:
            metrics.count_request(method, route, status, seconds)
        return response
