"""Whether two reports tell of one incident. A wrong join hides an incident, so doubt keeps them apart."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import IntEnum
from functools import cached_property
from hashlib import blake2b
from typing import Any
from zlib import crc32

from shisui.engine.extract.permits import approval_key, is_approval
from shisui.engine.lexicon.loading import current
from shisui.engine.opinion.names.firms import is_retailer, nested, parse_firm
from shisui.engine.text.fingerprints import are_of_one_template
from shisui.engine.text.folding import fold


class Link(IntEnum):
    """From the weakest to the surest."""

    COUNTY = 1
    FIRM = 2
    WORDING = 3
    NUMBER = 4
    REPOST = 5


WINDOWS = {
    Link.NUMBER: timedelta(180),
    Link.FIRM: timedelta(60),
    Link.WORDING: timedelta(10),
    Link.COUNTY: timedelta(7),
}
LEAD_CHARACTERS = 300
_MOST_SUBJECTS = 3  # a report of more firms or numbers is a list
_WORDING_KEYS = 6
_CLOSE_TITLE, _CLOSE_LEAD, _SAME_LEAD = 0.5, 0.4, 0.9
_CLASSES = frozenset(("兽药", "渔药", "饲料", "饲料添加剂", "农药", "化肥", "抗生素"))
_COUNT = re.compile(r"(\d[\d.]*)[余多]?[万名人箱吨头只]")
_ISSUE = re.compile(r"第[\d一二三四五六七八九十]+[期号批季]|\d+批次")


class Story:
    def __init__(
        self,
        title: str,
        lead: str,
        at: datetime,
        region: str,
        names: Mapping[str, Sequence[str]],
        failures: Sequence[Mapping[str, Any]],
    ) -> None:
        self.title, self.lead, self.at, self.region = fold(title or lead[:40]), fold(lead), at, region
        firms = {*names.get("firms", ()), *(row.get("maker", "") for row in failures)} - {""}
        numbers = {*names.get("numbers", ()), *(row.get("number", "") for row in failures)}
        self.firms = {parse_firm(name) for name in firms}
        self.makers = {parse_firm(name) for name in firms if not is_retailer(name)}
        self.numbers = {approval_key(number) for number in numbers if number and is_approval(number)}
        self.substances = _families(names.get("substances", ()))
        self.products = _families(names.get("products", ()))
        self.is_list = max(len({firm.brand for firm in self.makers}), len(self.numbers)) > _MOST_SUBJECTS

    def keys(self, link: Link) -> set[int]:
        """Two stories with this link nearly always share one."""
        words: Iterable[str]
        if link is Link.WORDING:
            words = [*_sample(self._title_pairs), *_sample(_runs(self.lead, 4))]
        elif self.is_list:
            words = ()
        elif link is Link.COUNTY:
            words = self._local_substances
        else:
            words = self.numbers if link is Link.NUMBER else (firm.brand for firm in self.makers)
        digests = (blake2b(f"{link.value}{word}".encode(errors="replace"), digest_size=7) for word in words)
        return {int.from_bytes(digest.digest()) for digest in digests}

    def link(self, other: "Story") -> Link | None:
        apart = abs(self.at - other.at)
        is_list = self.is_list or other.is_list
        if not is_list and self.numbers & other.numbers:
            return Link.NUMBER if apart <= WINDOWS[Link.NUMBER] else None
        if _differ(self.numbers, other.numbers) or _differ(self.substances - _CLASSES, other.substances - _CLASSES):
            return None
        if apart <= WINDOWS[Link.WORDING] and (link := self._by_wording(other)):
            return link
        if is_list:
            return None
        if apart <= WINDOWS[Link.FIRM] and self._shares_firm_and_goods(other):
            return Link.FIRM
        is_local = apart <= WINDOWS[Link.COUNTY] and self._local_substances & other._local_substances
        return Link.COUNTY if is_local and not self._details_disagree(other) else None

    def _shares_firm_and_goods(self, other: "Story") -> bool:
        pairs = [(ours, theirs) for ours in self.makers for theirs in other.makers if ours.may_be(theirs)]
        # Many firms share a brand, so a short name is trusted only where the regions do not disagree.
        elsewhere = self.region and other.region and self.region[:2] != other.region[:2]
        if not any((ours.place and theirs.place) or not elsewhere for ours, theirs in pairs):
            return False
        if self.substances & other.substances:
            return True
        return bool(self.products & other.products) and not _differ(self.products - _CLASSES, other.products - _CLASSES)

    def _by_wording(self, other: "Story") -> Link | None:
        if self.is_list != other.is_list or self._details_disagree(other):
            return None
        lead = _overlap(self._lead_pairs, other._lead_pairs)
        if self.title == other.title and lead >= _SAME_LEAD and self.region == other.region:
            return Link.REPOST  # too short for the catalog to have clustered
        if not nested(self.region, other.region) or are_of_one_template(self.title, other.title):
            return None
        is_close = lead >= _CLOSE_LEAD and _overlap(self._title_pairs, other._title_pairs) >= _CLOSE_TITLE
        return Link.WORDING if is_close else None

    def _details_disagree(self, other: "Story") -> bool:
        if _differ(self.products - _CLASSES, other.products - _CLASSES):
            return True
        if _differ(set(_COUNT.findall(self.lead)), set(_COUNT.findall(other.lead))):
            return True
        if _differ(set(_ISSUE.findall(self.title)), set(_ISSUE.findall(other.title))):
            return True
        ours, theirs = (self.makers, other.makers) if self.makers and other.makers else (self.firms, other.firms)
        shared = sum(any(map(firm.may_be, theirs)) for firm in ours)
        return 2 * shared < min(len(ours), len(theirs))

    @cached_property
    def _local_substances(self) -> set[str]:
        """A scandal is often known only by its county and substance. A shop's failed sample is no such thing."""
        if not self.region or self.region.endswith("00") or self.firms != self.makers or is_retailer(self.title):
            return set()
        return {self.region + substance for substance in self.substances - _CLASSES}

    @cached_property
    def _title_pairs(self) -> set[str]:
        return _runs(self.title, 2)

    @cached_property
    def _lead_pairs(self) -> set[str]:
        return _runs(self.lead, 2)


def _families(names: Sequence[str]) -> set[str]:
    """克伦特罗 is also 瘦肉精."""
    lexicon = current()
    parents = (entry.parent for name in names for entry in lexicon.named(fold(name)) if entry.parent)
    return {*names, *parents}


def _differ(ours: set[str], theirs: set[str]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _runs(text: str, length: int) -> set[str]:
    text = re.sub(r"\W", "", text)
    return {text[start : start + length] for start in range(len(text) - length + 1)}


def _sample(runs: set[str]) -> list[str]:
    """Like texts choose the same ones."""
    return sorted(runs, key=lambda run: crc32(run.encode()))[:_WORDING_KEYS]


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)
