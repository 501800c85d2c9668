"""Keeps hits in their events. A job never moves a hit from one event to another, and never merges two."""

from datetime import timedelta

from django.db import IntegrityError, models, transaction
from django.db.models import Count, Max, Min

from shisui.apps.watch.gathering.joining import file_keys, forget_keys, related_hits
from shisui.apps.watch.models import Event, Hit
from shisui.apps.watch.models.events import Severity
from shisui.apps.watch.models.keys import Placement
from shisui.engine.opinion.assessment import Stance
from shisui.engine.opinion.names.likeness import Link

_ANSWERS = (Stance.DENIAL, Stance.ALL_CLEAR)
_LONGEST_EVENT = timedelta(365)  # or a firm that is always in the news would have one endless event
_TITLE_CHARACTERS = 200


@transaction.atomic
def attach(hit: Hit) -> None:
    """Call it whenever a hit has been saved."""
    hit.refresh_from_db(fields=["event"])
    if hit.stance != Stance.INCIDENT and hit.stance not in _ANSWERS:
        forget_keys(hit)
        _leave(hit)
        return
    file_keys(hit)
    if joined := hit.event:
        _settle(joined)
        hit.refresh_from_db(fields=["event"])
        return
    related = related_hits(hit)
    event = _event_for(hit, related) or (_start(hit) if hit.stance == Stance.INCIDENT else None)
    if event:
        # A denial may have been collected before the report that it answers.
        early = [other for _, other in related if not other.event_id and other.stance in _ANSWERS]
        _add(event, [hit, *(early if hit.stance == Stance.INCIDENT else ())])


@transaction.atomic
def merge(into: Event, other: Event) -> None:
    """`other` is deleted, once its hits and every row that refers to it have moved."""
    if into.pk == other.pk:
        return
    into.refresh_from_db()
    hits = list(other.hits.all())
    for relation in Event._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.related_model is not Hit:
            _move_rows(relation, other, into)
    _place(into, [*into.hits.all(), *hits])
    _add(into, hits)
    Event.objects.filter(pk=other.pk).delete()


@transaction.atomic
def split_off(hit: Hit) -> Event:
    """Give the hit an event of its own, with those of its copies that were in the same one."""
    hit.refresh_from_db(fields=["event"])
    left, hits = hit.event, [hit]
    if left and hit.document.cluster is not None:
        copies = list(left.hits.filter(document__cluster=hit.document.cluster).exclude(pk=hit.pk))
        if left.hits.count() > len(copies) + 1:  # else the person means that they are no copies
            hits += copies
    if left and left.hits.count() == 1:
        return left
    event = _start(hit)
    _place(event, hits)
    _add(event, hits)
    if left:
        _refresh(left)
    return event


def _event_for(hit: Hit, related: list[tuple[Link, Hit]]) -> Event | None:
    if placement := Placement.objects.filter(hit=hit).select_related("event").first():
        return placement.event
    for link, other in related:
        if event := other.event:
            # Fresh evidence must not be buried in what was dismissed.
            is_buried = event.state == Event.State.DISMISSED and hit.stance == Stance.INCIDENT
            is_stale = abs(hit.at - event.first_at) > _LONGEST_EVENT
            if link is Link.REPOST or (not is_stale and (link is Link.WORDING or not is_buried)):
                return event
    return None


def _start(hit: Hit) -> Event:
    return Event.objects.create(severity=Severity.LOW, first_at=hit.at, last_at=hit.at)


def _add(event: Event, hits: list[Hit]) -> None:
    Hit.objects.filter(pk__in=[hit.pk for hit in hits]).update(event=event)
    for hit in hits:
        hit.event = event
    _refresh(event)


def _place(event: Event, hits: list[Hit]) -> None:
    placements = [Placement(hit=hit, event=event) for hit in hits]
    Placement.objects.bulk_create(placements, update_conflicts=True, update_fields=["event"], unique_fields=["hit"])


def _leave(hit: Hit) -> None:
    if event := hit.event:
        hit.event = None
        hit.save(update_fields=["event"])
        _settle(event)


def _settle(event: Event) -> None:
    """An event with no incident left goes away, unless a person has worked on it."""
    if event.hits.filter(stance=Stance.INCIDENT).exists() or _is_touched(event):
        _refresh(event)
    else:
        event.hits.update(event=None)
        event.delete()


def _is_touched(event: Event) -> bool:
    if event.state != Event.State.NEW or event.assignee_id or event.public_title or event.released_at:
        return True
    return event.acts.exists() or Placement.objects.filter(event=event).exists()


def _refresh(event: Event) -> None:
    """Work out again what the event says of its hits. Only incidents speak for it, if it has any."""
    derived = event.hits.aggregate(first_at=Min("at"), last_at=Max("at"), hit_count=Count("*"))
    incidents = event.hits.filter(stance=Stance.INCIDENT)
    if first := incidents.select_related("document").first() or event.hits.first():
        groups = list(incidents.order_by().values("kinds", "severity", "region").annotate(hits=Count("*")))
        regions = [(group["hits"], group["region"]) for group in groups if group["region"]]
        derived |= {
            "title": str(first.document)[:_TITLE_CHARACTERS],
            "severity": max((group["severity"] or Severity.LOW for group in groups), default=Severity.LOW),
            "kinds": list(dict.fromkeys([*first.kinds, *sorted(kind for group in groups for kind in group["kinds"])])),
            "region": first.region or max(regions, default=(0, ""))[1],
        }
    else:
        derived = {"hit_count": 0}
    for name, value in derived.items():
        setattr(event, name, value)
    event.save(update_fields=list(derived))


def _move_rows(relation: models.ManyToOneRel, other: Event, into: Event) -> None:
    name = relation.field.name
    rows = relation.field.model._base_manager.filter(**{name: other})
    for pk in list(rows.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                rows.filter(pk=pk).update(**{name: into})
        except IntegrityError:  # `into` has the same row already
            rows.filter(pk=pk).delete()
