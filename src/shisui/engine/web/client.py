"""The product's one HTTP client."""

import time
from dataclasses import replace
from datetime import UTC
from email.utils import parsedate_to_datetime

import aiohttp
from yarl import URL

from shisui.engine.web.guard import REFUSAL, check_host, public_socket
from shisui.engine.web.replies import Failure, FetchError, Reply, Request
from shisui.engine.web.urls import origin_of, resolve, shares_secrets

USER_AGENT = "Shisui/0.1 (agricultural information collector)"
MAX_REDIRECTS = 5
TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=15, sock_read=30)
_REDIRECT_STATUSES = (301, 302, 303, 307, 308)


class Client:
    """Reaches public addresses, and the hosts that an operator has named. Make it inside a running event loop."""

    def __init__(self) -> None:
        self._named_hosts: set[str] = set()
        self._open = _session(aiohttp.TCPConnector(limit=0))
        self._guarded = _session(aiohttp.TCPConnector(limit=0, socket_factory=public_socket))

    def trust(self, url: str) -> None:
        """Let this address's host and port be private."""
        self._named_hosts.add(_authority(url))

    async def send(self, request: Request) -> Reply:
        """One request. A redirect is returned, not followed, so that the caller can check where it leads."""
        url = request.url
        try:
            session = await self._session_for(request)
            async with session.request(
                "GET" if request.body is None else "POST",
                URL(url, encoded=True),  # as it is: GBK escapes in a query must not be spelt anew
                headers=request.headers,
                data=request.body,
                proxy=request.proxy,
                allow_redirects=False,
            ) as response:
                return await _read(url, response, request.most_bytes)
        except TimeoutError as error:
            raise FetchError(Failure.TIMED_OUT) from error
        except (aiohttp.ClientError, OSError, ValueError) as error:
            if REFUSAL in str(error):
                raise FetchError(Failure.PRIVATE_ADDRESS) from error
            raise FetchError(Failure.UNREACHABLE, _cause(error)) from error

    async def follow(self, request: Request) -> Reply:
        """The reply at the end of a short chain of redirects, or the last redirect of a longer one."""
        reply = await self.send(request)
        for _ in range(MAX_REDIRECTS):
            if reply.redirect:
                reply = await self.send(redirected(request, reply.redirect))
        return reply

    async def _session_for(self, request: Request) -> aiohttp.ClientSession:
        if not request.public_only and _authority(request.url) in self._named_hosts:
            return self._open
        if request.proxy:  # the operator named the proxy, which hides from our socket where the request goes
            await check_host(URL(request.url, encoded=True).raw_host or "")
            return self._open
        return self._guarded

    async def close(self) -> None:
        await self._open.close()
        await self._guarded.close()


def redirected(request: Request, url: str) -> Request:
    return replace(request, url=url, headers=request.headers if shares_secrets(request.url, url) else {}, body=None)


def _cause(error: Exception) -> str:
    """Other errors quote the whole address or the proxy's, either of which may hold a credential."""
    return str(error) if isinstance(error, aiohttp.ClientConnectorError) else type(error).__name__


def _session(connector: aiohttp.TCPConnector) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=connector, headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT, cookie_jar=aiohttp.DummyCookieJar()
    )


def _authority(url: str) -> str:
    return origin_of(url).partition("://")[2]


async def _read(url: str, response: aiohttp.ClientResponse, most_bytes: int) -> Reply:
    if (response.content_length or 0) > most_bytes:
        raise FetchError(Failure.TOO_LARGE)
    content = bytearray()
    async for chunk in response.content.iter_any():  # counted after inflating, which stops a gzip bomb
        content += chunk
        if len(content) > most_bytes:
            raise FetchError(Failure.TOO_LARGE)
    location = response.headers.get("Location") if response.status in _REDIRECT_STATUSES else None
    return Reply(
        url,
        response.status,
        response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
        bytes(content),
        resolve(url, _escape_raw_bytes(location)) if location else None,
        _seconds_to_wait(response.headers.get("Retry-After")),
        _validator(response),
    )


def _validator(response: aiohttp.ClientResponse) -> str:
    for given, asked in (("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")):
        value = response.headers.get(given, "")
        if 0 < len(value) < 200 and value.isascii() and value.isprintable():
            return f"{asked}: {value}"
    return ""


def _escape_raw_bytes(header: str) -> str:
    """Some servers put unescaped GBK or UTF-8 in a header, and want the same bytes back."""
    return "".join(chr(byte) if byte < 128 else f"%{byte:02X}" for byte in header.encode(errors="surrogateescape"))


def _seconds_to_wait(retry_after: str | None) -> float | None:
    if not retry_after:
        return None
    try:
        if retry_after.isdigit():
            return float(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).replace(tzinfo=UTC).timestamp() - time.time())
    except ValueError:
        return None
