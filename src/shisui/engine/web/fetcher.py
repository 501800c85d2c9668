"""Polite fetching in the background, for callers that are not asynchronous."""

import asyncio
import math
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Self

from shisui.engine.errors import InputError
from shisui.engine.web.client import MAX_REDIRECTS, Client, redirected
from shisui.engine.web.replies import FetchError, Reply, Request
from shisui.engine.web.robots import Robots, read_robots
from shisui.engine.web.urls import host_of, origin_of

CONNECTIONS_WITHOUT_DELAY = 4
# A site that asks for a longer wait is left until a later run.
MAX_RETRY_AFTER_SECONDS = 60


@dataclass
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    connections: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(CONNECTIONS_WITHOUT_DELAY))
    robots: dict[str, Robots] = field(default_factory=dict)
    free_at: float = 0.0
    delay_seconds: float = 0.0

    def rest(self, seconds: float) -> None:
        self.free_at = max(self.free_at, time.monotonic() + seconds)


class Fetcher:
    """Obeys robots.txt, Retry-After and a delay for each host. A slow host holds up no other."""

    def __enter__(self) -> Self:
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._paused_from = math.inf
        started = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        started.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def trust(self, url: str) -> None:
        self._client.trust(url)

    def fetch(self, request: Request, delay_seconds: float) -> Future[Reply]:
        """The future raises `FetchError` if there is no reply to give."""
        return asyncio.run_coroutine_threadsafe(self._fetch(request, delay_seconds), self._loop)

    def pause_at(self, moment: float) -> None:
        """No request is sent after that reading of the monotonic clock, until a later one is given."""
        self._loop.call_soon_threadsafe(setattr, self, "_paused_from", moment)  # after any cancelling asked for before

    def rest_seconds(self, host: str) -> float:
        """How long anyone else should leave the host alone, were this fetcher to stop now."""
        known = self._hosts.get(host)
        return max(known.delay_seconds, known.free_at - time.monotonic()) if known else 0

    async def _wait_for(self, host: _Host) -> None:
        while (now := time.monotonic()) < host.free_at or now > self._paused_from:
            await asyncio.sleep(host.free_at - now if now < host.free_at else 0.1)

    async def _serve(self, started: threading.Event) -> None:
        self._loop, self._closing, self._client = asyncio.get_running_loop(), asyncio.Event(), Client()
        started.set()
        await self._closing.wait()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await self._client.close()

    async def _fetch(self, request: Request, delay_seconds: float) -> Reply:
        host = self._hosts[host_of(request.url)]
        async with host.turn:
            robots = await self._robots(host, request, delay_seconds)
            robots.check(request.url)
            host.delay_seconds = delay_seconds = max(delay_seconds, robots.delay_seconds)
            if delay_seconds:
                return await self._get(host, request, delay_seconds)
        async with host.connections:
            return await self._get(host, request, 0)

    async def _robots(self, host: _Host, request: Request, delay_seconds: float) -> Robots:
        origin = origin_of(request.url)
        if origin not in host.robots or host.robots[origin].is_stale:
            await self._wait_for(host)
            host.robots[origin] = await read_robots(self._client, request)
            host.rest(max(delay_seconds, host.robots[origin].delay_seconds))
        return host.robots[origin]

    async def _get(self, host: _Host, request: Request, delay_seconds: float, *, may_retry: bool = True) -> Reply:
        await self._wait_for(host)
        try:
            reply = await self._client.send(request)
        finally:
            host.rest(delay_seconds)  # from the end of the reply, so that a slow server gets its rest too
        if reply.is_busy and reply.retry_after_seconds is not None:
            host.rest(min(reply.retry_after_seconds, MAX_RETRY_AFTER_SECONDS))
            if may_retry and reply.retry_after_seconds <= MAX_RETRY_AFTER_SECONDS:
                return await self._get(host, request, delay_seconds, may_retry=False)
        return reply


def download(request: Request) -> Reply:
    """The one page that an operator names. Each redirect is checked against robots.txt and the address guard."""
    with Fetcher() as fetcher:
        fetcher.trust(request.url)
        try:
            reply = fetcher.fetch(request, 0).result()
            for _ in range(MAX_REDIRECTS):
                if reply.redirect:
                    reply = fetcher.fetch(redirected(request, reply.redirect), 0).result()
        except FetchError as error:
            raise InputError(f"not fetched ({error})") from error
    if reply.status >= 300:
        raise InputError(f"not fetched (HTTP {reply.status})")
    return reply
