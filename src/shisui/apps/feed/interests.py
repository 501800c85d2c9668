"""What one member cares about, stated and learnt, and whether a text speaks of it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import COMMODITY_NAMES
from shisui.apps.feed.history import traces_of
from shisui.apps.feed.models import Act, Profile
from shisui.engine.lexicon.entries import Entry, Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.lexicon.matching import Match
from shisui.engine.lexicon.regions import lineage
from shisui.engine.text.folding import fold

MAX_LEARNT = 3
_WEIGHTS = {Act.READ.value: 1, Act.SAVED.value: 3, Act.UNWANTED.value: -3}
_ENOUGH = 2  # one read may be a slip of the finger
_NEWEST_TRACES = 100
Item = TypeVar("Item")


@dataclass(frozen=True)
class Pick(Generic[Item]):
    item: Item
    reason: str


class Seen(NamedTuple):
    act: str
    document: int
    cluster: int | None
    product: str
    title: str


@dataclass(frozen=True)
class Product:
    name: str
    is_stated: bool = True

    @cached_property
    def reason(self) -> str:
        wording = _("You follow %(name)s") if self.is_stated else _("You read or saved articles on %(name)s")
        return wording % {"name": self.name}

    @cached_property
    def entry(self) -> Entry | None:
        return next((each for each in current().named(fold(self.name)) if each.kind is Kind.COMMODITY), None)

    @cached_property
    def family(self) -> list[str]:
        """Itself, and its kinds and breeds."""
        return [self.name, *current().kinds_of(self.name)]

    @cached_property
    def stems(self) -> list[str]:
        """What stands for it inside the name of a feed or a disease: 猪 for 生猪 or 仔猪, and 鸡 for 蛋鸡."""
        line = [self.entry, *current().ancestors(self.entry)] if self.entry else []
        short = [name for entry in line for name in entry.names if len(name) == 1]
        return short or [fold(self.name)]

    @cached_property
    def _siblings(self) -> set[str]:
        above = [entry.name for entry in current().ancestors(self.entry)] if self.entry else []
        return {kind for name in above for kind in current().kinds_of(name)} - {*self.family, *above}

    def is_in(self, folded: str, matches: list[Match]) -> bool:
        """猪 is in 猪瘟疫苗 but not in 猪苓, and 蛋鸡 is in 鸡新城疫 but not in 肉鸡料."""
        if self.entry is None:
            return fold(self.name) in folded
        if any(entry.name in self.family for match in matches for entry in match.entries):
            return True
        bearers = [match for match in matches if any(stem in match.name for stem in self.stems)]
        if any(sibling in match.name for match in bearers for sibling in self._siblings):
            return False
        return any(self._is_of_its_class(entry) for match in bearers for entry in match.entries)

    def _is_of_its_class(self, entry: Entry) -> bool:
        is_farming = entry.kind in (Kind.COMMODITY, Kind.PEST, Kind.INPUT)
        return is_farming and self.entry is not None and entry.commodity in (None, self.entry.commodity)


@dataclass(frozen=True)
class Interests:
    classes: list[str]
    products: list[Product]  # the stated ones first
    region: str
    seen: list[Seen]  # newest first
    leanings: Counter[str]  # by product that was not stated; below zero where refusals outweigh reads

    @classmethod
    def of(cls, person: User) -> "Interests":
        profile = Profile.of(person)
        rows = traces_of(person).values_list(
            "act", "document", "document__cluster", "document__product", "document__title"
        )
        seen = [Seen(*row) for row in rows]
        leanings = _leanings(seen[:_NEWEST_TRACES])
        stated = [Product(name) for name in profile.products]
        # A pig farmer who turns down one article has not lost interest in pigs.
        for name in (name for product in stated for name in product.family):
            del leanings[name]
        liked = [name for name, weight in leanings.most_common() if weight >= _ENOUGH]
        learnt = [Product(name, is_stated=False) for name in liked[:MAX_LEARNT]]
        return cls(profile.classes, stated + learnt, profile.region, seen, leanings)

    @property
    def is_stated(self) -> bool:
        return bool(self.classes or any(product.is_stated for product in self.products))

    @cached_property
    def places(self) -> list[str]:
        """The codes from the province down."""
        return lineage(self.region)[1:] if self.region else []

    def nearness(self, region: str) -> int:
        """How many levels of the member's region another shares."""
        return len(set(self.places).intersection(lineage(region))) if self.places and region else 0

    def reason_in(self, text: str) -> str:
        """Why this text concerns the member, or nothing."""
        folded = fold(text)
        matches = current().find(folded)
        if product := next((each for each in self.products if each.is_in(folded, matches)), None):
            return product.reason
        named = {entry.commodity for match in matches for entry in match.entries}
        return next((class_reason(name) for name in self.classes if name in named), "")


def class_reason(name: str) -> str:
    return _("You follow %(name)s") % {"name": COMMODITY_NAMES.get(name, name)}


def with_nearness(reason: str, is_near: object) -> str:
    return " · ".join(filter(None, (reason, _("In or near your region") if is_near else "")))


def _leanings(seen: list[Seen]) -> Counter[str]:
    """Reading an article and then turning it down says nothing in its favour."""
    refused = {each.document for each in seen if each.act == Act.UNWANTED}
    leanings: Counter[str] = Counter()
    for each in seen:
        if each.product and not (each.act == Act.READ and each.document in refused):
            leanings.update(dict.fromkeys(each.product.split("|"), _WEIGHTS[each.act]))
    return leanings
