"""Finds the other hits that tell of the same incident. Keys find a few candidates, and a comparison decides."""

from django.db.models import Count
from django.db.models.functions import Substr

from shisui.apps.watch.models import Hit
from shisui.apps.watch.models.keys import Key
from shisui.engine.opinion.names.likeness import LEAD_CHARACTERS, WINDOWS, Link, Story

_MOST_CANDIDATES = 20  # of each kind of link


def file_keys(hit: Hit) -> None:
    forget_keys(hit)
    story = _story(hit, hit.document.title, hit.document.text)
    Key.objects.bulk_create(Key(hit=hit, value=key, at=hit.at) for link in WINDOWS for key in story.keys(link))


def forget_keys(hit: Hit) -> None:
    Key.objects.filter(hit=hit).delete()


def related_hits(hit: Hit) -> list[tuple[Link, Hit]]:
    """The surest link first, and then the nearest in time."""
    story = _story(hit, hit.document.title, hit.document.text)
    found = [(Link.REPOST, copy) for copy in _copies(hit)]
    candidates = Hit.objects.filter(pk__in=_candidates(hit, story)).select_related("event")
    for other in candidates.annotate(
        headline=Substr("document__title", 1), lead=Substr("document__text", 1, LEAD_CHARACTERS)
    ):
        if link := story.link(_story(other, other.headline, other.lead)):
            found.append((link, other))
    return sorted(found, key=lambda pair: (-pair[0], abs(pair[1].at - hit.at), pair[1].pk))


def _copies(hit: Hit) -> list[Hit]:
    cluster = hit.document.cluster
    if cluster is None:
        return []
    copies = Hit.objects.filter(document__cluster=cluster, event__isnull=False).exclude(pk=hit.pk)
    return list(copies.select_related("event").order_by("document_id")[:1])


def _candidates(hit: Hit, story: Story) -> set[int]:
    found: set[int] = set()
    for link, window in WINDOWS.items():
        if keys := story.keys(link):
            filed = Key.objects.filter(value__in=keys, at__range=(hit.at - window, hit.at + window)).exclude(hit=hit)
            ranked = filed.values("hit").annotate(shared=Count("*")).order_by("-shared", "-hit_id")
            found.update(row["hit"] for row in ranked[:_MOST_CANDIDATES])
    return found


def _story(hit: Hit, title: str, text: str) -> Story:
    return Story(title, text[:LEAD_CHARACTERS], hit.at, hit.region, hit.names, hit.failures)
