"""What a person does with their subscriptions, on the pages and through the API."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.notify.models import Channel
from shisui.apps.subscriptions import searches
from shisui.apps.subscriptions.apps import TOPIC
from shisui.apps.subscriptions.models import MAX_NAME_CHARACTERS, Kind, Subscription, subscriptions_of
from shisui.apps.subscriptions.rhythms import Rhythm, next_turn
from shisui.apps.subscriptions.thresholds import Threshold

MAX_A_PERSON = 50


def follow_search(
    person: User, parameters: Mapping[str, object], rhythm: str | None = None, channels: list[int] | None = None
) -> Subscription:
    """A whole class brings too much to be told of at once, so with no words the default is a daily digest."""
    terms = searches.terms_in(parameters)
    searches.check(terms)
    rhythm = rhythm or (Rhythm.AT_ONCE if searches.required_words(terms) else Rhythm.DAILY)
    return _add(person, terms, searches.name_of(terms), kind=Kind.SEARCH, rhythm=rhythm, channels=channels)


def follow_price(
    person: User, threshold: Threshold, rhythm: str | None = None, channels: list[int] | None = None
) -> Subscription:
    fields = {"rhythm": rhythm or Rhythm.AT_ONCE, "channels": channels, "beyond": threshold.passed_now()}
    return _add(person, asdict(threshold), threshold.name(), kind=Kind.PRICE, **fields)


@transaction.atomic
def change(subscription: Subscription, name: str, rhythm: str, channels: list[int] | None) -> None:
    _check_channels(subscription.owner, channels)
    row = Subscription.objects.filter(pk=subscription.pk)
    if row.exclude(rhythm=rhythm).update(rhythm=rhythm):
        subscription.finds.update(due_at=next_turn(rhythm, timezone.now()))
    row.update(name=name, channels=channels)


@transaction.atomic
def pause(subscription: Subscription) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(is_paused=True)
    subscription.finds.all().delete()


def resume(subscription: Subscription) -> None:
    """What happened during the pause is not told."""
    beyond = Threshold(**subscription.terms).passed_now() if subscription.kind == Kind.PRICE else []
    paused = Subscription.objects.filter(pk=subscription.pk, is_paused=True)
    paused.update(is_paused=False, since=timezone.now(), beyond=beyond, version=F("version") + 1)


def channels_of(subscription: Subscription, owned: Iterable[Channel]) -> list[Channel]:
    """Those of its owner's channels that it goes to."""
    chosen = subscription.channels
    return [
        each for each in owned if each.is_confirmed and (TOPIC in each.topics if chosen is None else each.pk in chosen)
    ]


@transaction.atomic
def _add(person: User, terms: Mapping[str, object], name: str, **fields: Any) -> Subscription:
    """Asking again gives the one that is there, and ends its pause."""
    _check_channels(person, fields["channels"])
    digest = hashlib.blake2b(json.dumps(terms, sort_keys=True).encode(), digest_size=16).hexdigest()
    if existing := subscriptions_of(person).filter(digest=digest).first():
        resume(existing)
        return subscriptions_of(person).get(pk=existing.pk)
    if subscriptions_of(person).count() >= MAX_A_PERSON:
        raise ValidationError(_("You can have %(most)s subscriptions. Remove one first.") % {"most": MAX_A_PERSON})
    return Subscription.objects.create(
        owner=person, terms=terms, digest=digest, name=name[:MAX_NAME_CHARACTERS], **fields
    )


def _check_channels(person: User, channels: list[int] | None) -> None:
    if channels and not set(channels) <= set(person.channels.filter(is_confirmed=True).values_list("pk", flat=True)):
        raise ValidationError(_("Choose among your own confirmed channels."))
