"""Due finds into messages: one for a person's inbox and one for each channel, with nothing that it has had before."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation

from shisui.apps.accounts.models import User
from shisui.apps.catalog.visibility import among, public_copies
from shisui.apps.notify.models import Channel
from shisui.apps.notify.outbox import Priority, send
from shisui.apps.prices.visibility import shown_prices
from shisui.apps.sources.batches import batched
from shisui.apps.subscriptions.apps import TOPIC
from shisui.apps.subscriptions.managing import channels_of
from shisui.apps.subscriptions.models import Find, Kind, Sent, Subscription
from shisui.apps.subscriptions.rhythms import QUIET, Rhythm
from shisui.apps.subscriptions.thresholds import Threshold
from shisui.apps.subscriptions.wording import Section, body_of, title_of

_PEOPLE_A_BATCH = 50  # they share one reading of what is public, so a batch must be over in a moment
_IDS_A_QUERY = 900


class _Public(NamedTuple):
    listed_at: datetime
    article: int  # the same for its copies


def batches() -> Iterator[None]:
    """Pauses after each."""
    now = timezone.now()
    due = Find.objects.filter(due_at__lte=now, subscription__quiet_until__lte=now)
    people = sorted(set(due.values_list("subscription__owner", flat=True).distinct()))
    for owners in batched(people, _PEOPLE_A_BATCH):
        reverse("subscriptions")  # the first call loads every route, which is too slow for a transaction
        subscriptions = Subscription.objects.filter(owner__in=owners).in_bulk()
        finds: dict[int, list[int]] = defaultdict(list)
        found: dict[int, set[int]] = defaultdict(set)
        for pk, number, ids in due.filter(subscription__in=list(subscriptions)).values_list(
            "pk", "subscription", "ids"
        ):
            finds[subscriptions[number].owner_id].append(pk)
            found[number].update(ids)
        public = _public({pk for number in found if subscriptions[number].kind == Kind.SEARCH for pk in found[number]})
        sections = defaultdict(list)
        for number, ids in sorted(found.items()):
            sections[subscriptions[number].owner_id].append(_section(subscriptions[number], ids, public))
        with translation.override(settings.LANGUAGE_CODE):
            for owner, pks in finds.items():
                _tell(owner, pks, sections[owner], public)
        yield


def _public(ids: set[int]) -> dict[int, _Public]:
    rows = (among(public_copies(), some).values_list("pk", "listed_at", "cluster") for some in _parts(ids))
    return {pk: _Public(listed_at, cluster or pk) for some in rows for pk, listed_at, cluster in some}


def _section(subscription: Subscription, ids: set[int], public: dict[int, _Public]) -> Section:
    if subscription.kind == Kind.SEARCH:
        return Section(subscription, sorted(ids & public.keys(), key=public.__getitem__, reverse=True))
    threshold = Threshold(**subscription.terms)  # a price may have been corrected or withdrawn since
    prices = shown_prices().filter(pk__in=ids, series__in=threshold.comparable()).select_related("series")
    return Section(
        subscription, [each.pk for each in prices.order_by("-date") if threshold.is_passed(each.series, each.value)]
    )


@transaction.atomic
def _tell(owner: int, finds: list[int], sections: list[Section], public: dict[int, _Public]) -> None:
    person = User.objects.get(pk=owner)
    if sum(Find.objects.filter(pk__in=some).delete()[0] for some in _parts(finds)) < len(finds):
        transaction.set_rollback(True)  # another worker took them, or the person changed something
        return
    if not person.is_active:
        return
    channels = list(person.channels.all())
    told = _post(person, None, sections, public)
    for channel in channels:
        if chosen := [each for each in sections if channel in channels_of(each.subscription, channels)]:
            told += _post(person, channel, chosen, public)
    if resting := [each.subscription.pk for each in told if each.subscription.kind == Kind.SEARCH]:
        Subscription.objects.filter(pk__in=resting).update(quiet_until=timezone.now() + QUIET)


def _post(person: User, channel: Channel | None, sections: list[Section], public: dict[int, _Public]) -> list[Section]:
    """To the channel, or else the inbox. Returns what was new there."""
    place = {"destination_id": channel.destination_id} if channel else {"person_id": person.pk}
    sections, sent = _unsent(place, sections, public)
    if not sections:
        return []
    path = sent.get_absolute_url() if sent and sent.documents else reverse("subscriptions")
    if len(sections) == 1 and sections[0].subscription.kind == Kind.PRICE:
        path = sections[0].subscription.page()
    is_digest = all(each.subscription.rhythm != Rhythm.AT_ONCE for each in sections)
    send(
        [person],
        key=f"subscription:{uuid.uuid4().hex}",
        topic=TOPIC,
        title=title_of(sections),
        body=body_of(sections, with_links=bool(channel)),
        path="" if channel else path,  # a group's other members could not open it
        priority=Priority.DIGEST if is_digest else Priority.NORMAL,
        channels=[channel] if channel else [],
        inbox=not channel,
    )
    return sections


def _unsent(
    place: dict[str, int], sections: list[Section], public: dict[int, _Public]
) -> tuple[list[Section], Sent | None]:
    """Leaves out the articles that the place has had in any copy, and notes the rest as had."""
    ids = {pk for each in sections if each.subscription.kind == Kind.SEARCH for pk in each.ids}
    names = ids.union(public[pk].article for pk in ids)
    earlier = Sent.objects.filter(**place, highest__gte=min(names)).values_list("documents", "copies") if ids else ()
    had = {pk for documents, copies in earlier for pk in (*documents, *copies)}
    seen, kept, documents = set(had), [], []
    for subscription, found in sections:
        fresh = found if subscription.kind == Kind.PRICE else list(_first_copies(found, seen, public))
        kept.append(Section(subscription, fresh))
        documents += fresh if subscription.kind == Kind.SEARCH else []
    sent = None
    if unnoted := names - had:
        copies = list(unnoted.difference(documents))
        sent = Sent.objects.create(**place, documents=documents, copies=copies, highest=max(unnoted))
    return [section for section in kept if section.ids], sent


def _first_copies(ids: list[int], seen: set[int], public: dict[int, _Public]) -> Iterator[int]:
    for pk in ids:
        article = public[pk].article
        if pk not in seen and article not in seen:
            yield pk
        seen.update((pk, article))


def _parts(ids: Iterable[int]) -> Iterator[list[int]]:
    numbers = sorted(ids)
    return batched(numbers, _IDS_A_QUERY)
