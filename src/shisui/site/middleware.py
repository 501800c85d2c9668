from django.conf import settings
from django.http import Http404, HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils.deprecation import MiddlewareMixin


class ChineseFirstLocaleMiddleware(LocaleMiddleware):
    """The documents are Chinese, so the site is too until the reader asks for English, whatever the browser says."""

    def process_request(self, request: HttpRequest) -> None:
        request.META["HTTP_ACCEPT_LANGUAGE"] = settings.LANGUAGE_CODE
        super().process_request(request)


class HugeNumberMiddleware(MiddlewareMixin):
    """No row has such a number, and SQLite fails when asked for one."""

    def process_view(self, request: HttpRequest, view: object, _: object, parts: dict[str, object]) -> None:
        if any(isinstance(part, int) and part >= 2**63 for part in parts.values()):
            raise Http404
