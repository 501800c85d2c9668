"""One source's part in a crawl, from its first request to how it ended."""

import uuid
from collections import Counter
from dataclasses import dataclass, replace

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from shisui.apps.collect import frontier, revisits, topics
from shisui.apps.collect.following import named
from shisui.apps.collect.models import PASSING_FAULTS, Ending, Fate, Link, Run
from shisui.apps.collect.plans import Plan, Role
from shisui.apps.collect.scope import Scope
from shisui.apps.collect.siblings import Yields
from shisui.apps.collect.signals import run_finished
from shisui.apps.collect.visiting import Trip
from shisui.apps.collect.visits import Visit
from shisui.apps.sources.describing import describe
from shisui.apps.sources.models import Source
from shisui.engine.classify.knowledge import KNOWLEDGE_FILE
from shisui.engine.web.urls import host_of

MAX_FAULTS_IN_A_ROW = 10
_NOT_FETCHED = (Fate.ROBOTS, Fate.ROBOTS_UNAVAILABLE, Fate.PRIVATE_ADDRESS)


@dataclass(frozen=True)
class Options:
    max_pages: int | None = None  # one limit over all the sources, in place of each one's own
    all_lists: bool = False  # a person is asking, so do not wait for lists to fall due
    all_articles: bool = False


def plan_for(source: Source) -> Plan:
    return Plan(source.hints, settings.DATA_DIR / KNOWLEDGE_FILE, source.keep_all, topics.saved_topic(source))


class ActiveRun:
    def __init__(self, source: Source, options: Options) -> None:
        self.source, self.max_pages = source, options.max_pages or source.max_pages
        self.scope, self.yields, self.host = Scope(source), Yields(source), host_of(source.url)
        self.plan = replace(plan_for(source), run=uuid.uuid4().hex)
        self.under_way: dict[int, Trip] = {}
        self._fetched_by_host: Counter[str] = Counter()
        self._faults_in_a_row: Counter[str] = Counter()
        self._fault: Visit | None = None
        self._has_read_a_page = False
        self._awaits_topic = bool(source.keywords or source.examples) and not self.plan.topic
        now = timezone.now()
        source.runs.filter(finished_at=None).update(finished_at=now, ending=Ending.INTERRUPTED)
        self.record = Run.objects.create(source=source)
        revisits.queue_due(source, self.max_pages, now, all_lists=options.all_lists, all_articles=options.all_articles)
        examples = [named(self.scope, url, Role.EXAMPLE) for url in self.scope.examples if self._awaits_topic]
        starts = filter(None, [self.scope.start_url(), *self.scope.more_starts])
        frontier.insist([*examples, *(named(self.scope, url, Role.START) for url in starts)])
        source.links.filter(role=Role.START, number=0).exclude(fetched_at=None).update(priority=frontier.FIRST)

    @property
    def pages_left(self) -> int:
        return self.max_pages - self.record.fetched - len(self.under_way)

    @property
    def hosts(self) -> set[str]:
        return {self.host, *(trip.link.host for trip in self.under_way.values())}

    @property
    def is_failing(self) -> bool:
        return self._faults_in_a_row[self.host] >= MAX_FAULTS_IN_A_ROW

    def candidates(self) -> QuerySet[Link]:
        """The queued links that may be fetched now."""
        links = frontier.queued(self.source)
        if self._awaits_topic:
            if (examples := links.filter(role=Role.EXAMPLE)).exists():
                return examples
            self._awaits_topic, self.plan = False, replace(self.plan, topic=topics.build_topic(self.scope))
        spent = {host for host, faults in self._faults_in_a_row.items() if faults >= MAX_FAULTS_IN_A_ROW}
        spent |= {host for host in self._fetched_by_host if not self.has_room_on(host)}
        return links.exclude(host__in=spent) if spent else links

    def has_room_on(self, host: str) -> bool:
        return not self.scope.roams or self._fetched_by_host[host] < self.source.max_pages_per_site

    def begin(self, link: Link) -> Trip:
        self._fetched_by_host[link.host] += 1
        trip = self.under_way[link.pk] = Trip(link, self.scope.request_for(link), self.plan, self.source.delay_seconds)
        return trip

    def note(self, visit: Visit) -> None:
        link, digest = visit.link, visit.digest
        del self.under_way[link.pk]
        self.record.count(visit.outcome)
        self.record.fetched += 0 if visit.fate in _NOT_FETCHED else visit.fetches
        if visit.fate in PASSING_FAULTS:
            self._faults_in_a_row[link.host] += MAX_FAULTS_IN_A_ROW if visit.must_stay_away else 1
        elif self._faults_in_a_row[link.host] < MAX_FAULTS_IN_A_ROW:
            self._faults_in_a_row[link.host] = 0
        self._has_read_a_page |= bool(digest or visit.not_modified)
        is_fault = visit.fate == Fate.LOST or not (digest or visit.not_modified)
        if is_fault and (not self._has_read_a_page or self.is_failing or (visit.fate == Fate.LOST and link.depth < 2)):
            self._fault = visit
        if digest and digest.exemplar and self.plan.topic:
            self.plan = replace(self.plan, topic=self.plan.topic.updated(digest.exemplar))
        if digest and digest.site_name and not self.source.name and link.host == self.host and not self.scope.roams:
            self.source.name = digest.site_name[:200]
            Source.objects.filter(pk=self.source.pk, name="").update(name=self.source.name)
            describe(self.source)

    def finish(self, *, interrupted: bool = False) -> None:
        for trip in self.under_way.values():
            trip.cancel()
        if self.plan.topic:
            topics.save_topic(self.source, self.plan.topic)
        record = self.record
        record.finished_at = timezone.now()
        record.ending = Ending.INTERRUPTED if interrupted else self._ending()
        if record.ending == Ending.FAILED and self._fault:
            record.fault, record.detail = self._fault.fate, self._fault.detail
        record.save()
        if not interrupted:
            self.source.refresh_from_db(fields=["interval_hours"])
            self.source.schedule_next_run()
            run_finished.send(Run, run=record)

    def _ending(self) -> Ending:
        has_more, fate = frontier.queued(self.source).exists(), self._fault and self._fault.fate
        got_nowhere = not self._has_read_a_page and fate and not (fate == Fate.REDIRECTED and has_more)
        if got_nowhere or self.is_failing or fate == Fate.LOST:
            return Ending.FAILED
        return Ending.PAGE_LIMIT if has_more else Ending.FINISHED
