"""Asks the federated search services for each topic's keywords, and queues what they find for its crawl."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from shisui.apps.collect import frontier
from shisui.apps.collect.following import named
from shisui.apps.collect.plans import Role
from shisui.apps.collect.scope import Scope
from shisui.apps.federation.searching import urls_for
from shisui.apps.sources.models import Source
from shisui.apps.watch.gathering.crawling import INTERVAL_HOURS
from shisui.apps.watch.models import Topic
from shisui.engine.web.urls import resolve

MAX_KEYWORDS = 20
_PRIORITY = 5.0  # before any link of a page


def ask_services() -> int:
    """For the topics that are due. Returns how many addresses were new."""
    now = timezone.now()
    is_due = Q(searched_at=None) | Q(searched_at__lte=now - timedelta(hours=INTERVAL_HOURS))
    due = Topic.objects.filter(is_due, asks_services=True, paused=False, source__paused=False)
    return sum(
        _ask_for(topic, topic.source)
        for topic in list(due)
        if topic.source and due.filter(pk=topic.pk).update(searched_at=now)  # so that only one worker asks
    )


def _ask_for(topic: Topic, source: Source) -> int:
    scope, before = Scope(source), source.links.count()
    for keyword in topic.keyword_list[:MAX_KEYWORDS]:
        urls = filter(None, (resolve(url, url) for url in urls_for(keyword)))
        frontier.add(named(scope, url, Role.ENTRY, _PRIORITY) for url in urls)
    if new := source.links.count() - before:
        Source.objects.filter(pk=source.pk).update(due_at=timezone.now())
    return new
