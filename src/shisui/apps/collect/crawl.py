"""The crawl: start visits, save those that finished, and go round again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import transaction
from django.utils import timezone

from shisui.apps.collect import following, frontier, revisits
from shisui.apps.collect.leases import HostLeases
from shisui.apps.collect.models import Fate, Link, Run
from shisui.apps.collect.pipeline import save_visits
from shisui.apps.collect.runs import ActiveRun, Options
from shisui.apps.collect.visiting import Visitor
from shisui.apps.collect.visits import Visit
from shisui.apps.sources.models import Source
from shisui.engine.web.fetcher import Fetcher
from shisui.engine.web.urls import host_of, site_of

_VISITS_UNDER_WAY = 480
_VISITS_OF_A_DELAYED_HOST = 2
_VISITS_SAVED_TOGETHER = 120
_LAST_PAGES = 2000
_MAX_SEEN = 300_000


class Crawl:
    def __init__(self, fetcher: Fetcher, visitor: Visitor, options: Options) -> None:
        self.runs: list[Run] = []
        self._fetcher, self._visitor, self._options = fetcher, visitor, options
        self._leases = HostLeases(fetcher.rest_seconds)
        fetcher.pause_at(self._leases.sure_until)
        self._active: dict[int, ActiveRun] = {}
        self._fetching: set[str] = set()  # so that two sources on one site do not both fetch an address
        self._seen: set[int] = set()  # forgetting it costs only time

    @property
    def is_idle(self) -> bool:
        return not self._active

    @property
    def fetched(self) -> int:
        return sum(run.fetched for run in self.runs)

    @property
    def hosts(self) -> set[str]:
        return {run.host for run in self._active.values()}

    def hosts_of_others(self) -> set[str]:
        return self._leases.held_by_others()

    def has(self, source_id: int) -> bool:
        return source_id in self._active

    def reserve(self, host: str) -> bool:
        return self._leases.take(host)

    def add(self, source: Source) -> bool:
        """False if another crawl holds the source's host."""
        if source.pk not in self._active:
            if not self._leases.take(host_of(source.url), source.delay_seconds):
                return False
            run = self._active[source.pk] = ActiveRun(source, self._options)
            for url in run.scope.trusted:
                self._fetcher.trust(url)
            self.runs.append(run.record)
        return True

    def step(self) -> None:
        """Returns within moments, so that the caller can show progress, add a source or stop."""
        if self._leases.is_due:
            self._keep_house()
        self._fetching = {trip.link.url for run in self._active.values() for trip in run.under_way.values()}
        floor = self._floor()
        for run in list(self._active.values()):
            if run.is_failing:
                self._finish(run)
            else:
                self._start_visits(run, floor)
        for run in list(self._active.values()):
            if not run.under_way and not self._may_get_more(run):
                self._finish(run)
        if visits := self._visitor.finished(min((self._under_way() + 1) // 2, _VISITS_SAVED_TOGETHER)):
            self._save(visits)

    def stop(self) -> None:
        for run in list(self._active.values()):
            self._finish(run, interrupted=True)
        self._release_idle_hosts()

    def _keep_house(self) -> None:
        self._release_idle_hosts()
        lost = self._leases.renew()
        if len(self._seen) > _MAX_SEEN:
            self._seen.clear()
        newly_paused = Source.objects.filter(pk__in=[pk for pk, run in self._active.items() if not run.source.paused])
        paused = set(newly_paused.filter(paused=True).values_list("pk", flat=True))
        for number, run in list(self._active.items()):
            if lost & run.hosts or number in paused:
                self._finish(run, interrupted=True)
        self._fetcher.pause_at(self._leases.sure_until)

    def _under_way(self) -> int:
        return sum(len(run.under_way) for run in self._active.values())

    def _may_get_more(self, run: ActiveRun) -> bool:
        """Other sources' visits may yet link to this one, free an address, or hand back part of a common limit."""
        others = (other for other in self._active.values() if other.under_way)
        return run.pages_left > 0 and any(self._options.max_pages or other.host == run.host for other in others)

    def _floor(self) -> float | None:
        """Near the end of a common limit, what is left goes to the best links, whichever source has them."""
        left = (self._options.max_pages or 0) - self.fetched
        is_focused = not any(run.source.keep_all for run in self._active.values())
        is_worth_it = is_focused and 0 < left < _LAST_PAGES and len(self._active) > 1
        return frontier.cut_off(self._active, left) if is_worth_it else None

    def _room_for(self, run: ActiveRun) -> int:
        # The window opens slowly, as the first pages teach the most about which links are worth fetching.
        window = min(
            _VISITS_UNDER_WAY // len(self._active),
            _VISITS_UNDER_WAY if run.source.keep_all else 2 + run.record.fetched // 6,
        )
        if run.source.delay_seconds and not run.scope.roams:
            window = _VISITS_OF_A_DELAYED_HOST
        room = min(max(window, 1) - len(run.under_way), run.pages_left)
        if 0 < room < window // 3 and run.under_way:
            return 0  # not worth a query yet
        limit = self._options.max_pages
        return min(room, limit - self.fetched - self._under_way()) if limit else room

    def _start_visits(self, run: ActiveRun, floor: float | None) -> None:
        room, passed_over = self._room_for(run), set[int]()
        busy = Counter(trip.link.host for trip in run.under_way.values())
        most = _VISITS_OF_A_DELAYED_HOST if run.source.delay_seconds else _VISITS_UNDER_WAY
        closed = {host for host, visits in busy.items() if visits >= most}
        while room > 0:
            links = frontier.best(run.candidates().exclude(host__in=closed), room, {*run.under_way, *passed_over})
            if floor is not None and self._under_way():
                links = [link for link in links if (link.priority or 0) >= floor]
            if not links:
                return
            elsewhere = frontier.collected_elsewhere(links)
            for link in links:
                if link.url in elsewhere:
                    Link.objects.filter(pk=link.pk).update(fate=Fate.ELSEWHERE, priority=None)
                    run.record.count(Fate.ELSEWHERE)
                elif link.url in self._fetching:
                    passed_over.add(link.pk)
                elif busy[link.host] < most and self._may_fetch_from(run, link.host):
                    self._visitor.start(run.begin(link))
                    self._fetching.add(link.url)
                    busy[link.host] += 1
                    room -= 1
                else:
                    closed.add(link.host)

    def _may_fetch_from(self, run: ActiveRun, host: str) -> bool:
        return run.has_room_on(host) and self._leases.take(host, run.source.delay_seconds)

    def _save(self, visits: list[Visit]) -> None:
        visits = [visit for visit in visits if self._awaits(visit.link)]
        runs = {visit.link.source_id: self._active[visit.link.source_id] for visit in visits}
        sources = Source.objects.in_bulk(runs)  # read afresh, as an operator may have changed who sees them
        save_visits(visits, sources)
        found: list[frontier.Found] = []
        again: list[frontier.Found] = []
        parts: list[frontier.Found] = []
        now = timezone.now()
        for visit in visits:
            run = runs[visit.link.source_id]
            found += self._found_by(visit, run)
            again += following.next_page(visit, run.scope)
            again += following.orphaned_parts(visit, run.scope)
            parts += following.later_parts(visit, run.scope)
            run.note(visit)
            revisits.reschedule(visit, now)
            visit.write_onto_link(now)
        frontier.add(found)
        with transaction.atomic():  # last, so that a crash before it only means fetching these pages again
            frontier.settle(visit.link for visit in visits)
            frontier.insist(again)
            frontier.rule_out(parts)
            for run in runs.values():
                run.yields.reorder()
                Run.objects.filter(pk=run.record.pk).update(fetched=run.record.fetched, outcomes=run.record.outcomes)

    def _awaits(self, link: Link) -> bool:
        return link.source_id in self._active and link.pk in self._active[link.source_id].under_way

    def _found_by(self, visit: Visit, run: ActiveRun) -> Iterator[frontier.Found]:
        promise = following.promise_of(visit)
        run.yields.note(visit, promise)
        for lead in following.leads_from(visit):
            # Each pool process reports a link once, and once more from a better page.
            route = hash((run.record.pk, lead, visit.is_detour))
            if route in self._seen:
                continue
            found = following.found_by(visit, lead, run.scope, run.yields, promise)
            if found.fate == Fate.OFF_SITE and (owner := self._run_on(site_of(lead.url))):
                found = following.found_by(visit, lead, owner.scope, owner.yields, promise)
            address = hash((run.record.pk, lead.url))
            if address not in self._seen:
                run.yields.note_anchor(found)
                if found.priority is None:
                    run.record.count(found.fate)
            self._seen.update((route, address))
            yield found

    def _run_on(self, site: str) -> ActiveRun | None:
        return next((run for run in self._active.values() if run.scope.site == site), None)

    def _finish(self, run: ActiveRun, *, interrupted: bool = False) -> None:
        del self._active[run.source.pk]
        run.finish(interrupted=interrupted)
        self._release_idle_hosts()

    def _release_idle_hosts(self) -> None:
        self._leases.release_all_but({host for run in self._active.values() for host in run.hosts})


@contextmanager
def crawling(options: Options) -> Iterator[Crawl]:
    with Fetcher() as fetcher, closing(Visitor(fetcher)) as visitor:
        crawl = Crawl(fetcher, visitor, options)
        try:
            yield crawl
        finally:
            crawl.stop()
