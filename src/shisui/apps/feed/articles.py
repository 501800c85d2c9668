"""Each interest offers its newest articles, and the offers are fused by rank, so that no one interest fills the page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import among, public_copies, public_documents
from shisui.apps.feed.interests import Interests, Pick, Product, Seen, class_reason, with_nearness
from shisui.apps.feed.models import Act
from shisui.apps.search.loading import documents_numbered
from shisui.apps.search.newest import newest_ids
from shisui.apps.semantic.retrieval import related_documents

MAX_ARTICLES = 20
_DEPTH = 40  # of each offer, beyond what the member has seen
_NEIGHBOURS = 12
_SEEDS = 2  # the latest articles of each act, whose neighbours count
_STATED, _NEIGHBOUR, _LEARNT, _CLASS, _LOCAL, _LATEST = 1.0, 0.8, 0.6, 0.5, 0.2, 0.01
_DAMPED = 0.2  # for what resembles something turned down
_HALF_LIFE_DAYS = 14
_AGELESS = 0.25  # the share of its score that an article never loses, since a technique does not go stale


class _Offer(NamedTuple):
    ids: list[int]
    weight: float
    reason: str


def articles_for(interests: Interests) -> list[Pick[Document]]:
    offers = list(_offers(interests))
    found = among(public_copies(), {number for offer in offers for number in offer.ids})
    documents = found.only("cluster", "repost_of", "listed_at", "product", "region").in_bulk()
    seen = {each.cluster or each.document for each in interests.seen}
    # By article, each offer's say for it.
    votes: dict[int, list[tuple[float, str, Document]]] = defaultdict(list)
    for offer in offers:
        for rank, (article, document) in enumerate(_unseen(offer.ids, documents, seen).items()):
            votes[article].append((offer.weight / (rank + 3), offer.reason, document))
    disliked = {number for each in _seeds(interests, Act.UNWANTED) for number in _neighbours(each)}
    scored = []
    for says in votes.values():
        _weight, reason, document = max(says, key=lambda say: say[0])
        score = sum(say[0] for say in says) * _fitness(document, interests, disliked)
        scored.append((score, document.pk, with_nearness(reason, interests.nearness(document.region))))
    reasons = {number: reason for _score, number, reason in sorted(scored, reverse=True)[:MAX_ARTICLES]}
    return [Pick(each, reasons[each.pk]) for each in documents_numbered(list(reasons), public_only=True)]


def _offers(interests: Interests) -> Iterator[_Offer]:
    depth = _DEPTH + min(len(interests.seen), 5 * _DEPTH) // max(len(interests.products), 1)
    for product in interests.products:
        yield _Offer(_newest_on(product, depth), _STATED if product.is_stated else _LEARNT, product.reason)
    for name in interests.classes:
        yield _Offer(newest_ids(depth, {"commodity": [name]}), _CLASS, class_reason(name))
    for act, wording in (
        (Act.SAVED, _("Like “%(title)s”, which you saved")),
        (Act.READ, _("Like “%(title)s”, which you read")),
    ):
        for each in _seeds(interests, act):
            yield _Offer(_neighbours(each), _NEIGHBOUR, wording % {"title": Truncator(each.title).chars(18)})
    if interests.places:
        yield _Offer(newest_ids(_DEPTH, {"region": interests.places[:1]}), _LOCAL, _("Local news"))
    # From the database, so that the page is filled even while the index is being rebuilt.
    latest = public_documents().order_by("-listed_at").values_list("pk", flat=True)[:depth]
    yield _Offer(list(latest), _LATEST, _("Among the newest"))


def _newest_on(product: Product, depth: int) -> list[int]:
    if product.entry:
        return newest_ids(depth, {"product": product.family})
    return newest_ids(depth, {}, f'"{product.name}"')


def _seeds(interests: Interests, act: Act) -> list[Seen]:
    """An article seeds once: a refusal overrides a save, and a save a read."""
    stronger = {Act.READ: (Act.SAVED, Act.UNWANTED), Act.SAVED: (Act.UNWANTED,)}.get(act, ())
    overridden = {each.document for each in interests.seen if each.act in stronger}
    return [each for each in interests.seen if each.act == act and each.document not in overridden][:_SEEDS]


def _neighbours(seed: Seen) -> list[int]:
    return related_documents(seed.document, _NEIGHBOURS)


def _unseen(ids: list[int], documents: dict[int, Document], seen: set[int]) -> dict[int, Document]:
    """One copy of each article, by its cluster: the head, where that is among them."""
    articles: dict[int, Document] = {}
    for document in filter(None, map(documents.get, ids)):
        if (article := document.cluster or document.pk) not in seen:
            articles.setdefault(article, documents.get(document.repost_of_id or 0, document))
    return articles


def _fitness(document: Document, interests: Interests, disliked: set[int]) -> float:
    days = max((timezone.now() - document.listed_at).days, 0)
    freshness: float = _AGELESS + (1 - _AGELESS) * 0.5 ** (days / _HALF_LIFE_DAYS)
    leaning = sum(interests.leanings[name] for name in document.products)
    damping = _DAMPED if document.pk in disliked or leaning < 0 else 1
    return freshness * damping * (1 + 0.5 * interests.nearness(document.region))
