"""Fetches and digests addresses in the background, and hands back what came of each."""

import logging
import queue
import threading
import time
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from shisui.apps.collect.batches import digest_each
from shisui.apps.collect.digesting import Digest
from shisui.apps.collect.models import PASSING_FAULTS, Fate, Link
from shisui.apps.collect.plans import Plan, Role
from shisui.apps.collect.visits import Visit, after_reading, without_reading
from shisui.engine.errors import InputError
from shisui.engine.processes import POOL_SIZE, process_pool
from shisui.engine.web.client import redirected
from shisui.engine.web.fetcher import Fetcher
from shisui.engine.web.replies import FetchError, Reply, Request

MAX_PARTS = 30
_PAGES_IN_A_BATCH = 24  # sending them one by one costs more than reading some of them
_WAIT_SECONDS = 0.3
_Item = TypeVar("_Item")
logger = logging.getLogger(__name__)


@dataclass
class Trip:
    link: Link
    request: Request
    plan: Plan
    delay_seconds: float
    replies: list[Reply] = field(default_factory=list)
    so_far: Digest | None = None
    fetch: Future[Reply] | None = None

    def cancel(self) -> None:
        if fetch := self.fetch:
            fetch.cancel()


class Visitor:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher, self._pool = fetcher, process_pool()
        for _ in range(POOL_SIZE):  # so that they load while the first pages are being fetched
            self._pool.submit(digest_each, [])
        self._fetched: queue.SimpleQueue[Trip] = queue.SimpleQueue()
        self._finished: queue.SimpleQueue[Visit] = queue.SimpleQueue()
        self._room_in_pool = threading.Semaphore(2 * POOL_SIZE)
        self._closed = False
        self._dispatcher = threading.Thread(target=self._dispatch, daemon=True)
        self._dispatcher.start()

    def start(self, trip: Trip) -> None:
        fetch = trip.fetch = self._fetcher.fetch(trip.request, trip.delay_seconds)
        fetch.add_done_callback(partial(self._take_reply, trip))

    def finished(self, most: int) -> list[Visit]:
        """Wait a moment for up to `most` visits, so that they can be saved together."""
        return _take(self._finished, most, _WAIT_SECONDS)

    def close(self) -> None:
        self._closed = True
        self._dispatcher.join()
        self._pool.shutdown(cancel_futures=True)

    def _take_reply(self, trip: Trip, fetch: Future[Reply]) -> None:
        trip.fetch = None  # or the two would keep each other, and the page, until the collector's next full pass
        if fetch.cancelled():
            return
        try:
            visit = without_reading(trip.link, fetch.result())
        except FetchError as error:
            visit = Visit(trip.link, Fate(error.failure), error.detail)
        except Exception as error:
            visit = _failed(trip.link, error)
        if visit is None:
            # POSTs share one address, so each reply goes by its link's.
            trip.replies.append(replace(fetch.result(), url=trip.link.url) if trip.request.body else fetch.result())
            self._fetched.put(trip)
        elif trip.so_far and visit.fate not in PASSING_FAULTS:  # a later part is missing for good
            self._finished.put(after_reading(trip.link, trip.so_far, ""))
        else:
            self._finished.put(visit)

    def _dispatch(self) -> None:
        """Batches grow by themselves while the pool is busy, and are single pages while it is not."""
        while not self._closed:
            self._room_in_pool.acquire()
            trips = _take(self._fetched, 1, 0.05) + _take(self._fetched, _PAGES_IN_A_BATCH - 1, 0)
            if trips:
                self._submit(trips).add_done_callback(partial(self._take_digests, trips))
            else:
                self._room_in_pool.release()

    def _submit(self, trips: list[Trip]) -> Future[list[Digest | Exception]]:
        jobs = [(trip.replies, trip.plan, Role(trip.link.role)) for trip in trips]
        try:
            return self._pool.submit(digest_each, jobs)
        except BrokenProcessPool:  # a process was killed; its pages are tried again in the next run
            self._pool = process_pool()
            return self._pool.submit(digest_each, jobs)

    def _take_digests(self, trips: list[Trip], work: Future[list[Digest | Exception]]) -> None:
        self._room_in_pool.release()
        if self._closed:
            return
        crash = work.exception()
        for trip, result in zip(trips, [crash] * len(trips) if crash else work.result(), strict=True):
            if isinstance(result, Digest):
                self._go_on(trip, result)
            else:
                self._finished.put(_failed(trip.link, result))

    def _go_on(self, trip: Trip, digest: Digest) -> None:
        """Fetch the next part of a split article, or finish."""
        if trip.so_far:
            digest.leads += trip.so_far.leads
        parts, read = digest.parts, [reply.url for reply in trip.replies]
        if parts and parts.first == trip.link.url and parts.next and parts.next not in read and len(read) < MAX_PARTS:
            headers = {name: value for name, value in trip.request.headers.items() if not name.startswith("If-")}
            trip.so_far, trip.request = digest, redirected(replace(trip.request, headers=headers), parts.next)
            self.start(trip)
        else:
            self._finished.put(after_reading(trip.link, digest, "" if read[1:] else trip.replies[0].validator))


def _take(source: queue.SimpleQueue[_Item], most: int, seconds: float) -> list[_Item]:
    items: list[_Item] = []
    deadline = time.monotonic() + seconds
    with suppress(queue.Empty):
        while len(items) < most:
            items.append(source.get(timeout=max(deadline - time.monotonic(), 0)))
    return items


def _failed(link: Link, error: BaseException) -> Visit:
    """Every visit must come back, or its run would wait for ever."""
    if isinstance(error, InputError):
        return Visit(link, Fate.UNREADABLE_FILE, str(error))
    logger.error("Could not read %s: %s", link.url, error)
    return Visit(link, Fate.UNREADABLE, type(error).__name__)
