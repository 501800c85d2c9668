"""The offers are fused by rank, so that no one interest fills the page."""

from collections import Counter, defaultdict

from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import among, public_copies
from shisui.apps.feed.interests import Interests, Pick, with_nearness
from shisui.apps.feed.offers import Offer, like_the_unwanted, offers_for
from shisui.apps.search.loading import documents_numbered

MAX_ARTICLES = 20
_DAMPED = 0.2  # for what resembles something turned down
_HALF_LIFE_DAYS = 14
_AGELESS = 0.25  # the share of its score that an article never loses, since a technique does not go stale
_Vote = tuple[float, str, Document]


def articles_for(interests: Interests) -> list[Pick[Document]]:
    disliked, scored = like_the_unwanted(interests), []
    for votes in _votes(list(offers_for(interests)), interests).values():
        _weight, reason, document = max(votes, key=lambda vote: vote[0])
        scored.append((sum(vote[0] for vote in votes) * _fitness(document, interests, disliked), document.pk, reason))
    reasons = {number: reason for _score, number, reason in sorted(scored, reverse=True)[:MAX_ARTICLES]}
    documents = documents_numbered(list(reasons), public_only=True)
    return [Pick(each, with_nearness(reasons[each.pk], interests.nearness(each.region))) for each in documents]


def _votes(offers: list[Offer], interests: Interests) -> dict[int, list[_Vote]]:
    """By article. A vote weighs less the more articles were put forward before it for the same reason."""
    seen = {each.cluster or each.document for each in interests.seen}
    ids = {number for offer in offers for number in offer.ids} - {each.document for each in interests.seen}
    found = among(public_copies(), ids).only("cluster", "repost_of", "listed_at", "commodity", "product", "region")
    documents = found.in_bulk()
    votes: dict[int, list[_Vote]] = defaultdict(list)
    ranks: Counter[str] = Counter()
    for offer in offers:
        for article, document in _unseen(offer.ids, documents, seen).items():
            if reason := offer.reason_for(document):
                ranks[reason] += 1
                votes[article].append((offer.weight / (ranks[reason] + 2), reason, document))
    return votes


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
