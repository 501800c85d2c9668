import datetime

from django.core.cache import cache
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from shisui.apps.watch.acting.finding import awaiting_someone, most_urgent
from shisui.apps.watch.models import Topic
from shisui.apps.watch.topics import figures
from shisui.apps.watch.topics.charts import volume_chart
from shisui.apps.watch.topics.forms import PERIODS, USUAL_PERIOD, OverviewFilter
from shisui.apps.watch.topics.spikes import BASELINE_DAYS, spikes_in
from shisui.engine.plotting import STROKES

MOST_EVENTS = 5
_SLOW_TO_COUNT = 20_000  # hits
_KEPT_SECONDS = 300
Counts = tuple[list[figures.Day], list[figures.Share], list[figures.Share]]


def overview(request: HttpRequest) -> HttpResponse:
    form = OverviewFilter(request.GET)
    form.is_valid()
    topic, length = form.cleaned_data.get("topic"), form.cleaned_data.get("days") or USUAL_PERIOD
    end = timezone.localdate()
    start = end - datetime.timedelta(length - 1)
    with_baseline, sources, regions = _counts(start, end, topic)
    days, spikes = with_baseline[BASELINE_DAYS:], spikes_in(with_baseline, start)
    waiting = awaiting_someone()
    if topic:
        waiting = waiting.filter(Exists(figures.hits_on(topic).filter(event=OuterRef("pk"))))
    context = {
        "topic": topic,
        "topics": Topic.objects.only("name"),
        "periods": PERIODS,
        "days": days,
        "hits": sum(day.hits for day in days),
        "incidents": sum(day.incidents for day in days),
        "chart": volume_chart(days, spikes),
        "strokes": STROKES,
        "spikes": spikes[::-1],
        "sources": sources,
        "regions": regions,
        "waiting_count": waiting.count(),
        "events": most_urgent(waiting)[:MOST_EVENTS],
    }
    return render(request, "watch/topics/overview.html", context)


def _counts(start: datetime.date, end: datetime.date, topic: Topic | None) -> Counts:
    key = f"watch-counts:{start}:{end}:{topic and topic.pk}"
    counts: Counts | None = cache.get(key)
    if counts is None:
        days = figures.volume(start - datetime.timedelta(BASELINE_DAYS), end, topic)
        counts = (days, figures.top_sources(start, end, topic), figures.top_regions(start, end, topic))
        if sum(day.hits for day in days) > _SLOW_TO_COUNT:
            cache.set(key, counts, _KEPT_SECONDS)
    return counts
