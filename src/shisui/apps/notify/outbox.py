"""How the other apps tell people something."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.encoding import iri_to_uri
from django_stubs_ext import StrOrPromise

from shisui.apps.accounts.models import User
from shisui.apps.notify.models import MAX_BODY_CHARACTERS, MAX_TITLE_CHARACTERS, Channel, Delivery, Message, Priority
from shisui.apps.notify.tasks import wake_on_commit
from shisui.apps.notify.topics import TOPICS, register_topic

__all__ = ["Priority", "reaches_outside", "register_topic", "send"]

_PEOPLE_A_BATCH = 500
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LOCAL_PATH = re.compile(r"/(?![/\\])")


def send(
    recipients: Iterable[User],
    *,
    key: str,
    topic: str,
    title: StrOrPromise,
    body: StrOrPromise = "",
    path: str = "",
    priority: Priority = Priority.NORMAL,
    channels: Collection[Channel] | None = None,
    inbox: bool = True,
) -> None:
    """Put a message in each inbox and queue it for the channels that take its topic, in the caller's transaction.

    `key` names the occasion, as in "source-failed:12:2026-03-05": a person, or a robot that several share, gets a key
    once. `path` is a page of this site. A lazy title or body is put in the site's language, not the sender's.
    `channels` are the recipients' own, to use whatever their topics. Without `inbox`, only channels get it.
    """
    if not key or (path and not _LOCAL_PATH.match(path)):
        raise ValueError("a message needs a key, and its path must be on this site")
    people = _admitted(recipients, topic)
    content = {
        "key": key,
        "topic": topic,
        "title": _plain(" ".join(_plain(title, MAX_BODY_CHARACTERS).split()), MAX_TITLE_CHARACTERS),
        "body": _plain(body, MAX_BODY_CHARACTERS),
        "path": iri_to_uri(path),
        "priority": priority,
    }
    for start in range(0, len(people), _PEOPLE_A_BATCH):
        _store(people[start : start + _PEOPLE_A_BATCH], content, channels, inbox)


def reaches_outside(recipients: Iterable[User], topic: str) -> bool:
    """Whether a message on this topic would reach any of these people anywhere but in the site's inbox."""
    return bool(_channels(_admitted(recipients, topic), topic))


@transaction.atomic
def _store(people: list[int], content: dict[str, Any], chosen: Collection[Channel] | None, inbox: bool) -> None:
    if inbox:
        told = set(Message.objects.filter(key=content["key"], recipient__in=people).values_list("recipient", flat=True))
        people = [person for person in people if person not in told]
        Message.objects.bulk_create([Message(recipient_id=each, **content) for each in people], ignore_conflicts=True)
    deliveries = [
        Delivery(destination_id=channel.destination_id, recipient_id=channel.owner_id, **content)
        for channel in (_channels(people, content["topic"]) if chosen is None else chosen)
        if channel.is_confirmed and channel.owner_id in people
    ]
    if Delivery.objects.bulk_create(deliveries, ignore_conflicts=True):
        wake_on_commit()


def _admitted(recipients: Iterable[User], topic: str) -> list[int]:
    if topic not in TOPICS:
        raise LookupError(f"the topic {topic!r} has not been declared with register_topic")
    return sorted({person.pk for person in recipients if person.is_active and TOPICS[topic].audience.admits(person)})


def _channels(people: list[int], topic: str) -> list[Channel]:
    channels = Channel.objects.filter(owner__in=people, is_confirmed=True)
    return [channel for channel in channels if topic in channel.topics]


def _plain(text: StrOrPromise, most_characters: int) -> str:
    with translation.override(settings.LANGUAGE_CODE):
        plain = _NOT_TEXT.sub("", str(text)).strip()
    return plain if len(plain) <= most_characters else plain[: most_characters - 1] + "…"
