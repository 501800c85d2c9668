"""What a visitor gets while the database is away."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from shisui.apps.accounts.background import is_outage

RETRY_SECONDS = 30


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it for a fault in any view or middleware. 503 tells devices and proxies to try again."""
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The database is unavailable; try again soon."}, status=503, headers=headers)
    return HttpResponse(render_to_string("500.html"), status=503, headers=headers)
