"""Which supplies answer a want, and which wants a supply answers."""

import re
from dataclasses import dataclass

from django.db.models import Q

from shisui.apps.market.finding import has_any, with_ids, within
from shisui.apps.market.models import Listing
from shisui.apps.market.visibility import public_listings
from shisui.apps.market.words import goods_in
from shisui.engine.extract.records.listing import Side
from shisui.engine.lexicon.entries import Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.lexicon.regions import lineage
from shisui.engine.text.folding import fold

MAX_MATCHES = 6
_CANDIDATES = 100
_MAX_NEEDLES = 8
_NOT_THE_PRODUCT = re.compile(r"[求收采]购|[急求]需|需要|供应|[出销]售|批发|长期|大量|一批|\d+\w?|\W")


@dataclass(frozen=True)
class _Product:
    named: dict[Kind, set[str]]
    covered: dict[Kind, set[str]]  # what it names, and all that those are kinds of
    pairs: list[str]  # of characters, for products that the lexicon lacks

    @classmethod
    def of(cls, title: str) -> "_Product":
        runs = _NOT_THE_PRODUCT.split(fold(title))
        product = cls({}, {}, [run[start : start + 2] for run in runs for start in range(len(run) - 1)])
        for entry in goods_in(title):
            product.named.setdefault(entry.kind, set()).add(entry.name)
            line = (entry, *current().ancestors(entry))
            product.covered.setdefault(entry.kind, set()).update(each.name for each in line)
        return product

    def is_met_by(self, supply: "_Product") -> bool:
        """Piglets' feed is not met by hens' feed: where both name an animal, or both an input, they must agree."""
        if both := self.named.keys() & supply.named.keys():
            return all(self.named[kind] & supply.covered[kind] for kind in both) and self._is_same_thing(supply)
        return self._shares_wording(supply)

    def _is_same_thing(self, supply: "_Product") -> bool:
        return Kind.INPUT not in self.named or Kind.INPUT in supply.named or self._shares_wording(supply)

    def _shares_wording(self, supply: "_Product") -> bool:
        return 2 * len(set(self.pairs) & set(supply.pairs)) > len(set(self.pairs))


def matches_for(listing: Listing) -> list[Listing]:
    """Public listings of the same category on the other side: nearest first, then newest."""
    version, is_want = listing.shown, listing.side == Side.DEMAND
    product = _Product.of(version.title)
    needles = _needles(product, is_want)
    if not needles:
        return []
    other_side = Side.SUPPLY if is_want else Side.DEMAND
    home, ids = set(lineage(version.region)), list[int]()
    # Any match in its own province is nearer than all the rest.
    for area in dict.fromkeys((f"{version.region[:2]}0000" if version.region else "", "")):
        others = public_listings(Q(side=other_side, kind=version.kind), within(area), has_any(needles))
        rows = others.values_list("pk", "region", "live__title")[:_CANDIDATES]
        for pk, _, title in sorted(rows, key=lambda row: (-len(home.intersection(lineage(row[1]))), -row[0])):
            other = _Product.of(title)
            if pk not in ids and (product.is_met_by(other) if is_want else other.is_met_by(product)):
                ids.append(pk)
            if len(ids) == MAX_MATCHES:
                return _in_order(ids)
    return _in_order(ids)


def _in_order(ids: list[int]) -> list[Listing]:
    return sorted(with_ids(ids), key=lambda each: ids.index(each.pk))


def _needles(product: _Product, is_want: bool) -> list[str]:
    """A product's name comes at the end of its title, so the last pairs tell most."""
    names = sorted(fold(name) for group in (product.named if is_want else product.covered).values() for name in group)
    return (names if names and is_want else [*names, *reversed(product.pairs)])[:_MAX_NEEDLES]
