"""The two ways into a crawl: these sources now, or whatever is due."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from django.db.models import QuerySet
from django.utils import timezone

from shisui.apps.accounts.background import in_background
from shisui.apps.collect.crawl import Crawl, crawling
from shisui.apps.collect.leases import held_hosts
from shisui.apps.collect.models import Run
from shisui.apps.collect.runs import Options
from shisui.apps.search.indexing import index_pending, indexing_in_background
from shisui.apps.sources.models import Source
from shisui.engine.web.urls import host_of

_LOOK_SECONDS = 1.0
_INDEX_PAUSE_SECONDS = 3.0  # larger batches leave the index fewer segments to merge


def collect(
    sources: Sequence[Source],
    max_pages: int | None = None,
    recheck: bool = False,
    report: Callable[[Crawl, Sequence[Source]], object] = lambda crawl, waiting: None,
) -> list[Run]:
    """What was kept is searchable on return. `report` hears of progress, and of sources whose host is taken."""
    waiting, options = list(sources), Options(max_pages, all_lists=True, all_articles=recheck)
    with indexing_in_background(_INDEX_PAUSE_SECONDS), crawling(options) as crawl:
        while waiting or not crawl.is_idle:
            waiting = [source for source in waiting if not crawl.add(source)]
            crawl.step()
            report(crawl, waiting)
            if waiting and crawl.is_idle:
                time.sleep(_LOOK_SECONDS)
    index_pending()
    return crawl.runs


def collecting_in_background(stop: threading.Event, workers: Callable[[], int]) -> AbstractContextManager[None]:
    """Set `stop` before leaving. Every worker looks for itself, since a task from the queue would wake only one."""
    return in_background(lambda: collect_due(stop, workers), _LOOK_SECONDS)


def collect_due(stop: threading.Event, workers: Callable[[], int] = lambda: 1) -> None:
    """Carries on until its share is done. Sources that fall due meanwhile join in, so none waits for a long one."""
    if not _share(set(), held_hosts(), workers):
        return
    with crawling(Options()) as crawl:
        while not stop.is_set():
            for pk, host in _share(crawl.hosts, crawl.hosts_of_others(), workers):
                # Read once the host is ours, as another worker may have just finished the source.
                if not crawl.has(pk) and crawl.reserve(host) and (source := _due_sources().filter(pk=pk).first()):
                    crawl.add(source)
            if crawl.is_idle and not _share(set(), crawl.hosts_of_others(), workers):
                return
            look_again_at = time.monotonic() + _LOOK_SECONDS
            while not crawl.is_idle and time.monotonic() < look_again_at:
                crawl.step()
            stop.wait(max(look_again_at - time.monotonic(), 0))


def _share(mine: set[str], taken: set[str], workers: Callable[[], int]) -> list[tuple[int, str]]:
    """Due sources, each with its host. One stays due until its run ends, so the shares always add up to them all."""
    due = [(pk, host_of(url)) for pk, url in _due_sources().values_list("pk", "url")]
    hosts = dict.fromkeys(host for _, host in due)
    room = math.ceil(len(hosts) / max(workers(), 1)) - len(mine) if hosts else 0
    chosen = {*mine, *[host for host in hosts if host not in taken and host not in mine][: max(room, 0)]}
    return [(pk, host) for pk, host in due if host in chosen]


def _due_sources() -> QuerySet[Source]:
    return Source.objects.filter(due_at__lte=timezone.now(), paused=False).order_by("due_at")
