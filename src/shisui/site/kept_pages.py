"""Visitors all get the same public pages, so each web process keeps them for a few seconds.

Whatever a person changes, on a page, through the API or by a command, replaces a stamp in the data folder before they
are answered, and that drops every kept page in every process. Only what the worker changes can show a little late.
"""

import atexit
import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.core.cache import caches
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.deprecation import MiddlewareMixin

# Not the search, which counts what is asked, nor single articles and listings, which are too many to be asked twice.
ROUTES = {
    *("home", "latest", "class", "browse", "directory", "notices", "warnings", "suspensions"),
    *("prices", "price-product", "price-moves", "market", "collected-listings"),
}
_KEY = "shisui.kept_page"
_CSRF_TOKEN = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+')


def forget() -> None:
    """Written in place, which a full disk allows. Where it could never be made, no page is kept."""
    with suppress(OSError), os.fdopen(os.open(_stamp_file(), os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        file.write(os.urandom(8).hex().encode())


def forget_now_and_at_exit() -> None:
    forget()
    atexit.register(forget)


def forget_on_commit(**_: object) -> None:
    transaction.on_commit(forget, robust=True)


class KeptPagesMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if settings.KEPT_PAGE_SECONDS and (key := _key(request)):
            if page := caches["pages"].get(key):
                return HttpResponse(_CSRF_TOKEN.sub(get_token(request).encode(), page))
            request.META[_KEY] = key
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _KEY in request.META and response.status_code == 200 and not response.cookies:
            caches["pages"].set(request.META[_KEY], response.content, settings.KEPT_PAGE_SECONDS)
        elif request.method not in ("GET", "HEAD", "OPTIONS") and _is_by_a_person(request):
            forget()
        return response


def _is_by_a_person(request: HttpRequest) -> bool:
    """Closing an account signs its owner out. A device that pushes readings is nobody."""
    return settings.SESSION_COOKIE_NAME in request.COOKIES or request.user.is_authenticated


def _key(request: HttpRequest) -> str | None:
    """None unless the page is the same for whoever asks alike. The stamp is read before the rows are."""
    is_plain = request.method == "GET" and not request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, "messages"}
    if is_plain and request.resolver_match and request.resolver_match.view_name in ROUTES:
        choices = {name: value for name, value in request.COOKIES.items() if name != settings.CSRF_COOKIE_NAME}
        with suppress(OSError):
            if stamp := _stamp_file().read_bytes():
                return sha256(repr((stamp, choices, request.build_absolute_uri())).encode()).hexdigest()
    return None


def _stamp_file() -> Path:
    return Path(settings.DATA_DIR, "pages.stamp")
