"""What a visitor gets while the database is away or the disk is full."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from shisui.apps.accounts.background import is_outage
from shisui.engine.disk import DISK_FULL, is_disk_full

RETRY_SECONDS = 30


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it for a fault in any view or middleware. 503 tells devices and proxies to try again."""
    is_full = is_disk_full(sys.exception())
    if not (is_full or is_outage(sys.exception())):
        return defaults.server_error(request)
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        detail = DISK_FULL if is_full else "The database is unavailable; try again soon."
        return JsonResponse({"detail": detail}, status=503, headers=headers)
    return HttpResponse(render_to_string("500.html", {"is_disk_full": is_full}), status=503, headers=headers)
