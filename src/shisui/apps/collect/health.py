"""How each source is doing, judged from its runs in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median

from django.db.models import OuterRef, Q, QuerySet, Subquery, TextChoices, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext_lazy as _

from shisui.apps.catalog.models import Status
from shisui.apps.collect.models import PASSING_FAULTS, Ending, Fate, Run
from shisui.apps.sources.models import Source

QUIET_AFTER_GAPS = 5
LEAST_SILENCE = timedelta(days=10)  # outlasts the Spring Festival holiday
SILENCE_WITHOUT_HISTORY = timedelta(days=30)
_YIELDS_REMEMBERED = 20
_YIELDING = [Status.KEPT.value, Status.DATA.value]  # a page of prices or listings counts only when it has changed
_BARRED = (Fate.BLOCKED, Fate.REFUSED, Fate.ROBOTS)
_FAILURES = (
    *PASSING_FAULTS,
    *(Fate.LOST, Fate.ROBOTS, Fate.PRIVATE_ADDRESS, Fate.NOT_FOUND, Fate.DEAD),
    *(Fate.SCRIPT_SHELL, Fate.TOO_LARGE, Fate.UNREADABLE_FILE),
)


class State(TextChoices):
    """The most urgent first."""

    BLOCKED = "blocked", _("Blocked")
    FAILING = "failing", _("Failing")
    QUIET = "quiet", _("Gone quiet")
    WORKING = "working", _("Working")
    NEW = "new", _("Not collected yet")
    PAUSED = "paused", _("Paused")
    NOT_CRAWLED = "not_crawled", _("Not a site")


@dataclass(frozen=True)
class Health:
    source: Source
    run: Run | None  # the latest, which may be under way
    completed: Run | None  # the latest that ran to its end
    first_run_at: datetime | None
    yields: list[datetime]  # when runs lately brought something new, oldest first

    @property
    def state(self) -> State:
        if not self.source.is_crawled:
            return State.NOT_CRAWLED
        if self.source.paused:
            return State.PAUSED
        return self.trouble or (State.WORKING if self.completed else State.NEW)

    @property
    def trouble(self) -> State | None:
        if self.completed is None:
            return None
        return _failure(self.completed) or (State.QUIET if self.silence > self._tolerated_silence() else None)

    @property
    def is_busy(self) -> bool:
        return not self.source.paused and (self.source.is_due or bool(self.run and not self.run.finished_at))

    @property
    def last_yield(self) -> datetime | None:
        return self.yields[-1] if self.yields else None

    @property
    def silence(self) -> timedelta:
        """Up to the last run, since a site that was not asked cannot be said to be silent."""
        since = self.last_yield or self.first_run_at
        return self.completed.started_at - since if self.completed and since else timedelta()

    @property
    def harvest_rate(self) -> float | None:
        return min(self.run.kept / self.run.fetched, 1) if self.run and self.run.fetched else None

    @property
    def failures(self) -> list[tuple[str, str, int]]:
        return [outcome for outcome in self.run.named_outcomes if outcome[0] in _FAILURES] if self.run else []

    def _tolerated_silence(self) -> timedelta:
        gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(self.yields)]
        usual = timedelta(seconds=median(gaps) if gaps else 0)
        return max(QUIET_AFTER_GAPS * usual, LEAST_SILENCE if gaps[1:] else SILENCE_WITHOUT_HISTORY)


def survey(sources: QuerySet[Source]) -> list[Health]:
    """Those in trouble come first."""
    own = Run.objects.filter(source=OuterRef("pk"))
    rows = sources.annotate(
        latest=Subquery(own.values("pk")[:1]),
        completed=_last_completed(),
        first_run_at=Subquery(own.order_by("pk").values("started_at")[:1]),
    )
    runs = Run.objects.filter(Q(pk__in=rows.values("latest")) | Q(pk__in=rows.values("completed"))).in_bulk()
    yields = _yields(sources)
    found = [
        Health(row, runs.get(row.latest), runs.get(row.completed), row.first_run_at, yields[row.pk]) for row in rows
    ]
    return sorted(found, key=lambda health: State.values.index(health.state))


def health_of(source_id: int) -> Health:
    return survey(Source.objects.filter(pk=source_id))[0]


def count_failing() -> int:
    """Blocked or failing. Cheaper than a survey, which reads every run to tell which have gone quiet."""
    latest = Source.objects.filter(paused=False).annotate(run=_last_completed()).values("run")
    runs = Run.objects.filter(pk__in=latest).only("fault", "outcomes", "fetched", "ending")
    return sum(_failure(run) is not None for run in runs)


def _last_completed() -> Subquery:
    completed = Run.objects.filter(source=OuterRef("pk")).exclude(ending__in=("", Ending.INTERRUPTED))
    return Subquery(completed.values("pk")[:1])


def _failure(run: Run) -> State | None:
    if run.fault in _BARRED or 2 * run.outcomes.get(Fate.BLOCKED, 0) > run.fetched:
        return State.BLOCKED
    return State.FAILING if run.ending == Ending.FAILED else None


def _yields(sources: QuerySet[Source]) -> defaultdict[int, list[datetime]]:
    counted = Q(*(("outcomes__icontains", f'"{outcome}"') for outcome in _YIELDING), _connector=Q.OR)
    yielding = Run.objects.filter(counted, source__in=sources)
    ranked = yielding.annotate(rank=Window(RowNumber(), partition_by="source", order_by="-id"))
    moments = defaultdict(list)
    for source, started_at in sorted(ranked.filter(rank__lte=_YIELDS_REMEMBERED).values_list("source", "started_at")):
        moments[source].append(started_at)
    return moments
