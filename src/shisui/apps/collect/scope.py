"""Which addresses a source may fetch, and how it asks for them."""

import re
from fnmatch import translate

from shisui.apps.collect.models import Fate, Link
from shisui.apps.collect.plans import Role
from shisui.apps.sources.models import Source
from shisui.engine.web.replies import Request
from shisui.engine.web.urls import is_file, parse_address, repeats_itself, shares_secrets, site_of

MAX_TUNNEL = 3  # off-topic articles or redirects in a row
_PAGE_NUMBER = re.compile(r"\{page\}|%7Bpage%7D")


class Scope:
    def __init__(self, source: Source) -> None:
        self.source, self.site = source, site_of(source.url)
        self.sites = {self.site, *(site_of(parse_address(line)) for line in source.more_sites.split())}
        self.examples = [parse_address(line) for line in source.examples.split()]
        self.roams = source.kind in (Source.Kind.TOPIC, Source.Kind.WATCH)
        is_watching = source.kind == Source.Kind.WATCH
        self.more_starts = [parse_address(line) for line in source.more_sites.split()] if is_watching else []
        self.trusted = vouched_for([*self.more_starts, *self.examples]) if is_watching else [source.url, *self.examples]
        self._named = set(map(site_of, self.trusted))  # only these may be private
        self.is_numbered = bool(_PAGE_NUMBER.search(source.url + source.request_body))
        self._include, self._exclude = _any_of(source.include), _any_of(source.exclude)
        self._headers = dict(map(_header, filter(str.strip, source.headers.splitlines())))

    def start_url(self, number: int = 0) -> str:
        """`number` counts pages after the first. POSTs share one address, so a fragment tells them apart."""
        url = self._numbered(self.source.url, number)
        return f"{url}#page={self.source.first_page + number}" if number and url == self.source.url else url

    def has_page(self, number: int) -> bool:
        last = self.source.last_page
        return self.is_numbered and (last is None or self.source.first_page + number <= last)

    def first_fate(self, url: str, role: Role, depth: int, tunnel: int) -> Fate:
        if not (self.roams or role is Role.ENTRY or site_of(url) in self.sites):
            return Fate.OFF_SITE
        if is_file(url) and role is Role.PAGE:
            return Fate.NOT_A_PAGE
        if repeats_itself(url):
            return Fate.TRAP
        if role is not Role.START and self._is_ruled_out(url, role):
            return Fate.EXCLUDED
        is_too_deep = role is Role.PAGE and self.source.max_depth is not None and depth > self.source.max_depth
        return Fate.TOO_FAR if is_too_deep or tunnel > MAX_TUNNEL else Fate.QUEUED

    def request_for(self, link: Link) -> Request:
        headers = dict(self._headers) if self._headers and shares_secrets(self.source.url, link.url) else {}
        body = None
        if self.source.request_body and link.url == self.start_url(link.number):
            body = self._numbered(self.source.request_body.strip(), link.number).encode()
            kind = "application/json" if body.startswith((b"{", b"[")) else "application/x-www-form-urlencoded"
            headers.setdefault("Content-Type", kind)
        elif link.validator:
            headers.update([_header(link.validator)])
        return Request(
            link.url.partition("#")[0], headers, body, self.source.proxy or None, site_of(link.url) not in self._named
        )

    def _is_ruled_out(self, url: str, role: Role) -> bool:
        if self._exclude and self._exclude.match(url):
            return True
        return bool(self._include and role is not Role.ATTACHMENT and not self._include.match(url))

    def _numbered(self, template: str, number: int) -> str:
        return _PAGE_NUMBER.sub(str(self.source.first_page + number), template)


def vouched_for(urls: list[str]) -> list[str]:
    """Inspectors write watched topics, and may reach no private site that is not a source already."""
    sites = set(map(site_of, Source.objects.exclude(url="").values_list("url", flat=True)))
    return [url for url in urls if site_of(url) in sites]


def _any_of(patterns: str) -> re.Pattern[str] | None:
    """Only `*` is special, and a pattern may match anywhere in the address."""
    literal = (re.sub(r"[?\[]", r"[\g<0>]", pattern) for pattern in patterns.split())
    return re.compile("|".join(translate(f"*{pattern}*") for pattern in literal)) if patterns.strip() else None


def _header(line: str) -> tuple[str, str]:
    name, _, value = line.partition(":")
    return name.strip().title(), value.strip()
