"""One spelling for each address, and the rules that need only the address."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from urllib.parse import urljoin, urlsplit, urlunsplit

from w3lib.url import safe_url_string

from shisui.engine.errors import InputError

MAX_URL_CHARACTERS = 2000
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*|[0-9a-f:.]+:[0-9a-f:.]*")
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)
_VISITOR_PARAMETER = re.compile(r"(?:jsessionid|phpsessid|aspsessionid\w*|utm_\w+|spm)=", re.IGNORECASE)
_NOT_A_PAGE = re.compile(
    r"\.(?:jpe?g|png|gif|bmp|webp|svg|ico|tiff?|css|js|mp[34]|avi|flv|wmv|mov|wav|swf|zip|rar|7z|gz|exe|apk|msi|iso"
    r"|woff2?|ttf|pptx?|ofd|ceb)$",
    re.IGNORECASE,
)


def parse_address(typed: str) -> str:
    """An address as a person types or pastes it: perhaps with no scheme, or with full-width punctuation."""
    text = typed.strip()
    if not text.lower().startswith(("http://", "https://")):
        text = unicodedata.normalize("NFKC", text).replace("。", ".")
    url = _normalise(text if "://" in text else f"http://{text}", "utf-8")
    if url is None:
        raise InputError(f"{typed!r} is not an http or https address (one with a password in it is not accepted)")
    return url


def resolve(base: str, href: str, encoding: str = "utf-8") -> str | None:
    """Where a link leads, or None if not to a web address. Browsers send a query in the page's `encoding`."""
    href = href.strip()
    # Menus and sidebars repeat on every page, so cut the base down to the part that matters and reuse the answer.
    if href.startswith(("/", "http://", "https://")):
        base = origin_of(base)
    return _resolve(base, href, encoding)


def origin_of(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


def site_of(url: str) -> str:
    """The host and any unusual port. With or without www, over HTTP or HTTPS, it is the same site."""
    return origin_of(url).partition("://")[2].removeprefix("www.")


def shares_secrets(owner: str, url: str) -> bool:
    """Headers may hold credentials, so those of one address go to no other site, and never out of HTTPS."""
    return site_of(url) == site_of(owner) and (url.startswith("https:") or not owner.startswith("https:"))


def host_of(url: str) -> str:
    """The machine that a delay protects, whichever of its ports is asked."""
    site = site_of(url)
    return site if site.endswith("]") else site.rpartition(":")[0] or site


def is_file(url: str) -> bool:
    return bool(_NOT_A_PAGE.search(url.partition("?")[0]))


def repeats_itself(url: str) -> bool:
    """A relative link on a page that answers at any path grows without end: /a/a/a/ or /a/b/a/b/a/b/."""
    segments = [segment for segment in url.partition("?")[0].split("/")[3:] if segment and not segment.isdigit()]
    return len(segments) >= 3 and max(Counter(segments).values()) >= 3


@lru_cache(maxsize=5000)
def _resolve(base: str, href: str, encoding: str) -> str | None:
    try:
        return _normalise(urljoin(base, href), encoding)
    except ValueError:
        return None


def _normalise(url: str, encoding: str) -> str | None:
    try:
        parts = urlsplit(safe_url_string(url.partition("#")[0], encoding))
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or parts.username is not None or not _HOST.fullmatch(host):
        return None
    authority = f"[{host}]" if ":" in host else host
    if port not in (None, _DEFAULT_PORTS[parts.scheme]):
        authority += f":{port}"
    query = "&".join(pair for pair in parts.query.split("&") if not _VISITOR_PARAMETER.match(pair))
    url = urlunsplit((parts.scheme, authority, _SESSION_IN_PATH.sub("", parts.path) or "/", query, ""))
    return url if len(url) <= MAX_URL_CHARACTERS else None
