"""Which topics a text is on."""

import re
from functools import cached_property

from shisui.apps.watch.models import Topic
from shisui.engine.classify import topics as vectors
from shisui.engine.text.folding import fold


class Subject:
    """A text, with what the topics ask of it worked out once, and only if one asks."""

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    @cached_property
    def folded(self) -> str:
        return fold(f"{self.title}\n{self.text}")

    @cached_property
    def vector(self) -> vectors.Vector:
        return vectors.vector_of(self.title, self.text)


class Matcher:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self._keywords, self._exclusions = _any_of(topic.keyword_list), _any_of(topic.exclusion_list)
        self._examples = vectors.Topic.from_dict(topic.vector) if topic.vector else None

    def excludes(self, subject: Subject) -> bool:
        return bool(self._exclusions and self._exclusions.search(subject.folded))

    def finds(self, subject: Subject) -> bool:
        if self._keywords and self._keywords.search(subject.folded):
            return True
        return bool(self._examples and self._examples.accepts(self._examples.similarity(subject.vector)))


def _any_of(words: list[str]) -> re.Pattern[str] | None:
    return re.compile("|".join(re.escape(word) for word in map(fold, words) if word)) if words else None
