"""A source's topic: built from its keywords and example pages, then refined by what it finds."""

from shisui.apps.catalog.models import Document
from shisui.apps.collect.models import Focus
from shisui.apps.collect.scope import Scope
from shisui.apps.sources.models import Source
from shisui.engine.classify.topics import Topic
from shisui.engine.errors import InputError


def saved_topic(source: Source) -> Topic | None:
    focus = Focus.objects.filter(source=source, made_from=_definition(source)).first()
    return Topic.from_dict(focus.topic) if focus else None


def build_topic(scope: Scope) -> Topic | None:
    """Call it once the example pages have been collected."""
    keywords = scope.source.keywords.replace("，", " ").replace("、", " ").replace(",", " ").split()
    try:
        return Topic.build(keywords, example_texts(scope))
    except InputError:  # no example could be read, so this run keeps whatever is about farming
        return None


def example_texts(scope: Scope) -> list[str]:
    source = scope.source
    redirected = source.links.filter(url__in=scope.examples).values_list("detail", flat=True)
    examples = Document.objects.filter(key__in=[*scope.examples, *redirected], source=source).exclude(text="")
    return [f"{title}\n{text}" for title, text in examples.order_by("pk").values_list("title", "text")]


def save_topic(source: Source, topic: Topic) -> None:
    Focus.objects.update_or_create(source=source, defaults={"made_from": _definition(source), "topic": topic.as_dict()})


def _definition(source: Source) -> str:
    return f"{source.keywords}\n{source.examples}"
