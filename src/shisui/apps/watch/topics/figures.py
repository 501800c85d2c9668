"""Counts of hits over a period of local days. Both `start` and `end` are included."""

import datetime
from collections import Counter
from dataclasses import dataclass

from django.db.models import CharField, Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast, Substr
from django.utils import timezone

from shisui.apps.watch.models import Hit, Topic
from shisui.engine.lexicon.regions import lineage, own_name
from shisui.engine.opinion.assessment import Stance

TOP = 10
_ONE_DAY = datetime.timedelta(1)
_INCIDENTS = Count("pk", filter=Q(stance=Stance.INCIDENT))


@dataclass(frozen=True)
class Day:
    date: datetime.date
    hits: int
    incidents: int


@dataclass(frozen=True)
class Share:
    key: str  # a site, or a region's code
    name: str
    hits: int
    incidents: int


def midnight(day: datetime.date) -> datetime.datetime:
    return timezone.make_aware(datetime.datetime.combine(day, datetime.time.min))


def hits_on(topic: Topic | None) -> QuerySet[Hit]:
    """With a join instead, SQLite starts from the topic and reads every hit's whole row."""
    on_it = Hit.topics.through.objects.filter(hit=OuterRef("pk"), topic=topic)
    return Hit.objects.filter(Exists(on_it)) if topic else Hit.objects.all()


def hits_in(start: datetime.date, end: datetime.date, topic: Topic | None = None) -> QuerySet[Hit]:
    return hits_on(topic).filter(at__gte=midnight(start), at__lt=midnight(end + _ONE_DAY)).order_by()


def volume(start: datetime.date, end: datetime.date, topic: Topic | None = None) -> list[Day]:
    """Every day, with or without hits."""
    # By the hour as stored, in UTC: on SQLite, TruncDate calls Python for each row and takes ten times as long.
    hourly = hits_in(start, end, topic).values_list(Substr(Cast("at", CharField()), 1, 13))
    hits: Counter[datetime.date] = Counter()
    incidents: Counter[datetime.date] = Counter()
    zone = timezone.get_current_timezone()
    for hour, count, incident_count in hourly.annotate(Count("pk"), incidents=_INCIDENTS):
        day = datetime.datetime.fromisoformat(f"{hour}:59+00:00").astimezone(zone).date()
        hits[day] += count
        incidents[day] += incident_count
    days = (start + _ONE_DAY * offset for offset in range((end - start).days + 1))
    return [Day(day, hits[day], incidents[day]) for day in days]


def top_sources(start: datetime.date, end: datetime.date, topic: Topic | None = None) -> list[Share]:
    sites = hits_in(start, end, topic).filter(site__gt="").values_list("site")
    counted = sites.annotate(hits=Count("pk"), incidents=_INCIDENTS).order_by("-hits", "site")
    return [Share(site, site, hits, incidents) for site, hits, incidents in counted[:TOP]]


def top_regions(start: datetime.date, end: datetime.date, topic: Topic | None = None) -> list[Share]:
    """Provinces, or other countries."""
    hits: Counter[str] = Counter()
    incidents: Counter[str] = Counter()
    regions = hits_in(start, end, topic).filter(region__gt="").values_list("region")
    for region, count, incident_count in regions.annotate(Count("pk"), incidents=_INCIDENTS):
        province = (lineage(region)[:2] or [region])[-1]
        hits[province] += count
        incidents[province] += incident_count
    return [Share(code, own_name(code), count, incidents[code]) for code, count in hits.most_common(TOP)]
