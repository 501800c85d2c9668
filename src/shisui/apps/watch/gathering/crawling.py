"""A topic's own source: a focused crawl from its start and example pages, and from what the search services find."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from shisui.apps.collect.models import Run
from shisui.apps.collect.plans import Role
from shisui.apps.sources.models import Source, Visibility
from shisui.apps.watch.gathering.shipped import above_every_document
from shisui.apps.watch.models import Topic
from shisui.engine.web.urls import parse_address

INTERVAL_HOURS = 6
_PAGES_IN_A_RUN = 300


@dataclass(frozen=True)
class State:
    source: Source | None  # None while it has nothing to fetch
    last_run: Run | None
    next_run_at: datetime | None
    searched_at: datetime | None
    pages: int  # collected for it
    waiting: int  # addresses
    unscanned: int  # at most this many stored documents are yet to be judged against it


def state_of(topic: Topic) -> State:
    source = topic.source
    return State(
        source,
        source.runs.first() if source else None,
        source.due_at if source and not source.paused else None,
        topic.searched_at,
        source.documents.count() if source else 0,
        source.links.filter(priority__isnull=False).count() if source else 0,
        max(topic.unscanned_below - 1, 0),
    )


@transaction.atomic
def topic_changed(topic: Topic) -> None:
    """Brings its source into line, and has the stored documents judged again if they might be judged otherwise."""
    topic.refresh_from_db()
    starts, examples = ("\n".join(map(parse_address, lines.split())) for lines in (topic.start_pages, topic.examples))
    has_leads = bool(starts or examples or topic.asks_services)
    if has_leads or topic.source:
        wanted = {"keywords": " ".join(topic.keyword_list), "more_sites": starts, "examples": examples}
        _keep_source(topic, wanted | {"paused": topic.paused or not has_leads})
    follow_definition(topic)


def _keep_source(topic: Topic, wanted: dict[str, object]) -> None:
    source = topic.source or Source(
        kind=Source.Kind.WATCH, visibility=Visibility.INTERNAL, interval_hours=INTERVAL_HOURS, max_pages=_PAGES_IN_A_RUN
    )
    source.name = f"舆情专题：{topic.name}"
    named = f"{wanted['more_sites']} {wanted['examples']}".split()
    if set(f"{source.more_sites} {source.examples}".split()).difference(named):
        # Or the crawl would go on from a page that has been taken off the topic.
        source.links.exclude(role=Role.ENTRY).exclude(url__in=named).delete()
    if any(getattr(source, name) != value for name, value in wanted.items()):
        vars(source).update(wanted, due_at=timezone.now())
        topic.searched_at = None
    source.save()
    topic.source = source
    topic.save(update_fields=["source", "searched_at"])


def follow_definition(topic: Topic) -> None:
    vector = None if topic.is_shipped else _vector_of_examples(topic)
    said = ([] if topic.is_shipped else topic.keyword_list, topic.exclusion_list, vector, topic.paused)
    definition = hashlib.sha256(repr(said).encode()).hexdigest()
    if definition != topic.definition:
        topic.vector, topic.definition, topic.unscanned_below = vector, definition, above_every_document()
        topic.save(update_fields=["vector", "definition", "unscanned_below"])


def _vector_of_examples(topic: Topic) -> dict[str, object] | None:
    if not (topic.source and topic.source.examples):
        return None
    from shisui.apps.collect.scope import Scope  # the classifier is slow to load
    from shisui.apps.collect.topics import build_topic, example_texts

    scope = Scope(topic.source)
    built = build_topic(scope) if example_texts(scope) else None
    return built.as_dict() if built else None
