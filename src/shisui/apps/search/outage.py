"""What happens while the search cluster is away: searches say so, and everything else goes on."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from shisui.engine.errors import IndexUnavailableError

_LOG_SECONDS = 60
_logged_at = float("-inf")
logger = logging.getLogger(__name__)


@contextmanager
def noting_outage() -> Iterator[None]:
    """For work that can wait, or be done without."""
    try:
        yield
    except IndexUnavailableError as error:
        _log(error)


class SearchOutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, IndexUnavailableError):
            return None
        _log(error)
        if request.path_info.startswith("/api/"):
            response: HttpResponse = JsonResponse({"detail": "Search is unavailable. Try again later."}, status=503)
        else:
            response = render(request, "search/unavailable.html", {"typed": request.GET.get("q", "")}, status=503)
        response["Retry-After"] = "30"
        return response


def _log(error: IndexUnavailableError) -> None:
    global _logged_at
    if time.monotonic() - _logged_at >= _LOG_SECONDS:
        _logged_at = time.monotonic()
        logger.warning("Search is unavailable, and changes wait to be indexed: %s", error)
