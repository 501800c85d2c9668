"""The articles that each interest puts forward. Ids come bare, and are checked when they are ranked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import public_documents
from shisui.apps.feed.interests import Interests, Product, Seen, class_reason
from shisui.apps.feed.models import Act
from shisui.apps.search.newest import Newest
from shisui.apps.semantic.retrieval import related_documents

_DEPTH = 40
_MOST_EXTRA_DEPTH = 120  # to reach past what the member has seen
_PRODUCT_SEARCHES = 3  # more products than this share a search
_NEIGHBOURS = 12
_SEEDS = 2  # the latest articles of each act, whose neighbours count
_STATED, _NEIGHBOUR, _LEARNT, _CLASS, _LOCAL, _LATEST = 1.0, 0.8, 0.6, 0.5, 0.2, 0.01


class Offer(NamedTuple):
    ids: list[int]
    weight: float
    reason: str | Callable[[Document], str]

    def reason_for(self, document: Document) -> str:
        return self.reason if isinstance(self.reason, str) else self.reason(document)


def offers_for(interests: Interests) -> Iterator[Offer]:
    newest, read = Newest(), len({each.document for each in interests.seen})
    depth = _DEPTH + min(read // max(len(interests.products), 1), _MOST_EXTRA_DEPTH)
    yield from _on_products(interests.products, newest, depth)
    if interests.classes:
        reasons = {name: class_reason(name) for name in interests.classes}
        ids = newest.labelled("commodity", interests.classes, depth + _DEPTH)
        yield Offer(ids, _CLASS, lambda each: reasons.get(each.commodity, ""))
    wordings = {Act.SAVED: _("Like “%(title)s”, which you saved"), Act.READ: _("Like “%(title)s”, which you read")}
    for act, wording in wordings.items():
        for seed in _seeds(interests, act):
            title = Truncator(seed.title).chars(18)
            yield Offer(related_documents(seed.document, _NEIGHBOURS), _NEIGHBOUR, wording % {"title": title})
    if interests.places:
        yield Offer(newest.labelled("region", interests.places[:1], _DEPTH), _LOCAL, _("Local news"))
    # From the database, so that the page is filled even while the index is being rebuilt.
    latest = public_documents().order_by("-listed_at").values_list("pk", flat=True)[:depth]
    yield Offer(list(latest), _LATEST, _("Among the newest"))


def like_the_unwanted(interests: Interests) -> set[int]:
    seeds = _seeds(interests, Act.UNWANTED)
    return {number for seed in seeds for number in related_documents(seed.document, _NEIGHBOURS)}


def _on_products(products: list[Product], newest: Newest, depth: int) -> Iterator[Offer]:
    stated = [each for each in products if each.entry and each.is_stated]
    groups = [(stated[start::_PRODUCT_SEARCHES], _STATED) for start in range(_PRODUCT_SEARCHES)]
    for group, weight in (*groups, ([each for each in products if not each.is_stated], _LEARNT)):
        if names := [name for product in group for name in product.family]:
            yield Offer(newest.labelled("product", names, depth), weight, partial(_product_reason, group))
    for product in products:
        if product.is_stated and not product.entry:  # no label has it, so it is looked for in the text
            yield Offer(newest.holding(product.name, depth), _STATED, product.reason)


def _product_reason(products: list[Product], document: Document) -> str:
    """Nothing, if its labels have changed since it was indexed."""
    labels = set(document.products)
    return next((product.reason for product in products if not labels.isdisjoint(product.family)), "")


def _seeds(interests: Interests, act: Act) -> list[Seen]:
    """An article seeds once: a refusal overrides a save, and a save a read."""
    stronger = {Act.READ: (Act.SAVED, Act.UNWANTED), Act.SAVED: (Act.UNWANTED,)}.get(act, ())
    overridden = {each.document for each in interests.seen if each.act in stronger}
    return [each for each in interests.seen if each.act == act and each.document not in overridden][:_SEEDS]
