"""Pending documents into finds. Finding one twice does no harm, as sending leaves out what was sent."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from shisui.apps.catalog.rows import insert
from shisui.apps.search.labels import entry_of, labels_meaning
from shisui.apps.sources.batches import batched
from shisui.apps.subscriptions.matcher import Matcher, Rule, rule_of
from shisui.apps.subscriptions.models import Find, Kind, PendingDocument, Subscription
from shisui.apps.subscriptions.novelty import news_among
from shisui.apps.subscriptions.rhythms import Rhythm, next_turn
from shisui.apps.subscriptions.searches import filters_in
from shisui.engine.index.query import parse_query
from shisui.engine.lexicon.loading import current
from shisui.engine.lexicon.matching import Lexicon

BATCH = 500
_FINDS_A_TRANSACTION = 900
_DISCARDED_AT_ONCE = 20_000


class _Follower(NamedTuple):
    id: int
    since: datetime


def batches() -> Iterator[None]:
    """Pauses after each. It takes only changes made before it read the subscriptions, so a new one misses nothing."""
    if (last := PendingDocument.objects.order_by("pk").last()) is None:
        return
    pending, followers = PendingDocument.objects.filter(pk__lte=last.pk).order_by("pk"), _followers()
    if not followers:
        while PendingDocument.objects.filter(pk__in=pending.values("pk")[:_DISCARDED_AT_ONCE]).delete()[0]:
            yield
        return
    matcher = _matcher(frozenset(followers))
    while changes := dict(pending.values_list("pk", "document_id")[:BATCH]):
        found = list(_found(set(changes.values()), matcher, followers).items())
        for some in batched(found, _FINDS_A_TRANSACTION):
            record_finds(dict(some))
        PendingDocument.objects.filter(pk__in=changes).delete()
        yield


def live_subscriptions(kind: Kind) -> QuerySet[Subscription]:
    return Subscription.objects.filter(kind=kind, is_paused=False, owner__is_active=True)


@transaction.atomic
def record_finds(found: dict[int, list[int]]) -> None:
    """By subscription. Any that was paused or removed meanwhile is skipped."""
    now = timezone.now()
    due = {rhythm: connection.ops.adapt_datetimefield_value(next_turn(rhythm, now)) for rhythm in Rhythm.values}
    rhythms = Subscription.objects.filter(pk__in=found, is_paused=False).values_list("pk", "rhythm")
    insert(Find, "subscription_id, ids, due_at", [(pk, json.dumps(found[pk]), due[rhythm]) for pk, rhythm in rhythms])


def _found(ids: set[int], matcher: Matcher, followers: dict[Rule, list[_Follower]]) -> dict[int, list[int]]:
    news = dict(news_among(ids))
    if not news:
        return {}
    moments, earliest = {document.pk: moment for document, moment in news.items()}, min(news.values())
    return {
        pk: fresh
        for rule, met in matcher.matching(map(entry_of, news))
        for pk, since in followers[rule]
        if (fresh := list(met) if since <= earliest else [each for each in met if moments[each] >= since])
    }


def _followers() -> dict[Rule, list[_Follower]]:
    followers, lexicon = defaultdict(list), current()
    labels = cache(lambda facet, value: tuple(labels_meaning(facet, value)))
    for pk, terms, since in live_subscriptions(Kind.SEARCH).values_list("pk", "terms", "since"):
        filters = tuple(labels(*chosen) for chosen in filters_in(terms).items())
        followers[_rule(terms.get("q", ""), filters, lexicon)].append(_Follower(pk, since))
    return followers


@lru_cache(maxsize=100_000)
def _rule(typed: str, filters: tuple[tuple[str, ...], ...], lexicon: Lexicon) -> Rule:
    return rule_of(parse_query(typed, lexicon), filters)


@lru_cache(maxsize=1)
def _matcher(rules: frozenset[Rule]) -> Matcher:
    return Matcher(rules)
