"""Takes the visitor's address and scheme from a reverse proxy, and from nobody else."""

import logging
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

Address = IPv4Address | IPv6Address

logger = logging.getLogger(__name__)


class ProxyMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        if "HTTP_X_FORWARDED_FOR" not in meta and "HTTP_X_FORWARDED_PROTO" not in meta:
            return
        if (peer := _parsed(meta.get("REMOTE_ADDR", ""))) is None:
            return
        if not _is_proxy(peer):
            _warn_once(peer)
            return
        meta["REMOTE_ADDR"] = str(_visitor(peer, meta.get("HTTP_X_FORWARDED_FOR", "")))
        scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip().lower()
        if scheme in ("http", "https"):
            meta["wsgi.url_scheme"] = scheme


def _visitor(peer: Address, forwarded_for: str) -> Address:
    """Each proxy appends whom it heard from, so whatever stands left of the first stranger may be made up."""
    for hop in map(_parsed, reversed(forwarded_for.split(","))):
        if hop is None or not _is_proxy(peer):
            break
        peer = hop
    return peer


def _parsed(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some balancers add the port
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


@lru_cache(maxsize=1000)
def _warn_once(peer: Address) -> None:
    logger.warning("Ignoring forwarded headers from %s; if it is your proxy, add it to SHISUI_PROXIES", peer)
