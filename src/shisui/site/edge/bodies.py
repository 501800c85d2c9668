"""Refuses a request body that is larger than its route takes, before anything reads it."""

from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from shisui.apps.accounts.access import NOBODY, View
from shisui.apps.accounts.uploads import MAX_PHOTO_MEGABYTES

MEGABYTE = 1 << 20
USUAL_MEGABYTES = 2
# What a route's files may add to that. deploy/nginx.conf must let as much through, which a test checks.
FILE_MEGABYTES = {
    "branding": MAX_PHOTO_MEGABYTES,
    "complaint": MAX_PHOTO_MEGABYTES,
    "apply-as": 3 * MAX_PHOTO_MEGABYTES,
    "complaint-file": 3 * MAX_PHOTO_MEGABYTES,
    "listing-complain": 3 * MAX_PHOTO_MEGABYTES,
    "listing-new": 4 * MAX_PHOTO_MEGABYTES,
    "listing-edit": 4 * MAX_PHOTO_MEGABYTES,
    "prices-upload": 50,
    "training": 50,
    "sensor-upload": 500,
}


class BodyLimitMiddleware(MiddlewareMixin):
    """Must come before the CSRF check, which reads the whole body."""

    def process_view(self, request: HttpRequest, view: View, *_: object) -> HttpResponse | None:
        is_chunked = "chunked" in request.META.get("HTTP_TRANSFER_ENCODING", "").lower()
        if not is_chunked and _stated_length(request) <= USUAL_MEGABYTES * MEGABYTE:
            return None
        route = request.resolver_match.view_name if request.resolver_match else ""
        may_upload = route in FILE_MEGABYTES and getattr(view, "audience", NOBODY).admits(request.user)
        megabytes = USUAL_MEGABYTES + (FILE_MEGABYTES[route] if may_upload else 0)
        length = _spool(request, megabytes * MEGABYTE) if is_chunked else _stated_length(request)
        if length <= megabytes * MEGABYTE:
            return None
        if route.startswith("api:"):
            return JsonResponse({"detail": f"The body is larger than {megabytes} MB."}, status=413)
        context = {
            "megabytes": FILE_MEGABYTES[route] if may_upload else megabytes,
            "must_sign_in": route in FILE_MEGABYTES and not request.user.is_authenticated,
        }
        return render(request, "413.html", context, status=413)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Rendered without the request, which may be refused before it has a session."""
    if isinstance(exception, RequestDataTooBig):  # an upload form's text, which is held in memory
        return HttpResponse(render_to_string("413.html", {"megabytes": USUAL_MEGABYTES}), status=413)
    return HttpResponse(render_to_string("400.html"), status=400)


def _stated_length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH", 0))
    except ValueError:
        return 0  # as Django takes it


def _spool(request: HttpRequest, most: int) -> int:
    """Django takes a body of unstated length for an empty one, so read it, stopping just past `most`, and state it."""
    body = SpooledTemporaryFile(MEGABYTE, dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115  # goes with the request
    while body.tell() <= most and (chunk := request.META["wsgi.input"].read(1 << 16)):
        body.write(chunk)
    length = body.tell()
    body.seek(0)
    request._stream, request.META["CONTENT_LENGTH"] = body, str(length)  # type: ignore[assignment]
    return length
