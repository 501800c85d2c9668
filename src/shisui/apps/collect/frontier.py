"""The queue: the `Link` rows that have a priority. It is in the database, so nothing is lost with a process."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db import connection
from django.db.models import F, QuerySet

from shisui.apps.catalog.rows import insert
from shisui.apps.collect.models import Fate, Link
from shisui.apps.sources.models import Source

FIRST = 100.0
_SETTLED = (
    "fate",
    "detail",
    "priority",
    "signature",
    "validator",
    "failures",
    "interval_hours",
    "fetched_at",
    "due_at",
)
_IDENTIFYING = ("source_id", "url", "host", "shape")


class Found(NamedTuple):
    """A new row of `Link`."""

    source_id: int
    url: str
    host: str
    shape: str
    role: str
    fate: str = Fate.QUEUED.value
    priority: float | None = FIRST
    score: float = 0.0
    depth: int = 0
    tunnel: int = 0
    number: int = 0
    anchor: str = ""
    document_id: int | None = None


def queued(source: Source) -> QuerySet[Link]:
    return Link.objects.filter(source=source, priority__isnull=False)


def best(links: QuerySet[Link], count: int, taken: Collection[int]) -> list[Link]:
    return list(links.exclude(pk__in=taken).order_by("-priority", "id")[:count])


def cut_off(sources: Collection[int], count: int) -> float | None:
    """The priority that the best `count` links of these sources reach, if they have that many."""
    # Source by source, because only then does the index give the order.
    links = Link.objects.filter(priority__isnull=False).order_by("-priority").values_list("priority", flat=True)
    priorities = sorted((each or 0.0 for pk in sources for each in links.filter(source=pk)[: count + 1]), reverse=True)
    return priorities[count] if len(priorities) > count else None


def collected_elsewhere(links: Sequence[Link]) -> set[str]:
    new = [link.url for link in links if link.is_discovered and not link.signature]
    same = Link.objects.filter(url__in=new).values_list("url", "fate", "signature", "source__kind")
    # What a watched topic collects is internal, so it must not keep the page from a public source.
    return {
        url for url, fate, signature, kind in same if signature and fate == Fate.ARTICLE and kind != Source.Kind.WATCH
    }


def add(found: Iterable[Found]) -> None:
    """One that was never fetched takes the new route if that is more promising, or if the old one was refused."""
    refused = ", ".join(f"'{fate}'" for fate in (Fate.TOO_FAR, Fate.OFF_SITE, Fate.EXCLUDED))
    better = f"collect_link.fate IN ({refused}) OR collect_link.priority < excluded.priority"
    route = ("role", "fate", "priority", "score", "depth", "tunnel", "anchor", "document_id")
    rule = f"WHERE collect_link.fetched_at IS NULL AND excluded.priority IS NOT NULL AND ({better})"
    _upsert(Found._fields, _distinct(found), route, rule)


def insist(found: Iterable[Found]) -> None:
    """Queue these, whatever became of them before."""
    _upsert(Found._fields, _distinct(found), ("role", "priority", "number"))


def rule_out(found: Iterable[Found]) -> None:
    _upsert(Found._fields, _distinct(found), ("fate", "priority"), "WHERE collect_link.signature = ''")


def shift(source: Source, shape: str, change: float) -> None:
    queued(source).filter(shape=shape).update(priority=F("priority") + change)


def settle(links: Iterable[Link]) -> None:
    plain, adapt = attrgetter(*_IDENTIFYING, *_SETTLED[:-2]), connection.ops.adapt_datetimefield_value
    rows = [(*plain(link), adapt(link.fetched_at), adapt(link.due_at)) for link in links]
    _upsert((*_IDENTIFYING, *_SETTLED), rows, _SETTLED)


def _distinct(found: Iterable[Found]) -> list[Found]:
    """One statement may not touch a row twice."""
    return list(
        {(each.source_id, each.url): each for each in sorted(found, key=lambda each: each.priority or -FIRST)}.values()
    )


def _upsert(columns: Sequence[str], rows: Sequence[Sequence[object]], updated: Sequence[str], rule: str = "") -> None:
    """The ORM has no conditional upsert, and takes several times as long over a crawl's many rows."""
    changes = ", ".join(f"{name} = excluded.{name}" for name in updated)
    insert(Link, ", ".join(columns), rows, f"ON CONFLICT (url, source_id) DO UPDATE SET {changes} {rule}")
