"""Public listings that suit a member's products, the nearest first."""

import re
from itertools import chain, zip_longest

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.feed.interests import Interests, Pick, with_nearness
from shisui.apps.market.finding import has_any, with_ids, within
from shisui.apps.market.kinds import Kind
from shisui.apps.market.models import Listing
from shisui.apps.market.visibility import public_listings
from shisui.engine.extract.records.listing import Side
from shisui.engine.lexicon.classes import Commodity

MAX_LISTINGS = 6
_NEWEST = 20_000  # no index finds a word within a listing, so the search is bounded
_CANDIDATES = 60
_MEDICINES = (Kind.DRUG, Kind.VACCINE)
_ANIMAL = re.compile("[猪牛羊马驴兔鸡鸭鹅鸽禽鱼虾蟹蜂蚕犬猫]|水产")


def listings_for(person: User, interests: Interests) -> list[Pick[Listing]]:
    last = Listing.objects.aggregate(last=Max("pk"))["last"] or 0
    recent = public_listings().filter(pk__gt=last - _NEWEST).exclude(owner=person)
    if person.organisation_id:
        recent = recent.exclude(organisation=person.organisation_id)
    groups = []
    if stems := {stem for product in interests.products for stem in product.stems}:
        groups.append(_suited(recent.filter(has_any(stems)), interests))
    if _keeps_livestock(interests):
        groups.append(_suited(recent.filter(kind__in=_MEDICINES, side=Side.SUPPLY), interests))
    if (interests.classes or not interests.is_stated) and sum(map(len, groups)) < MAX_LISTINGS:
        groups.append(_suited(recent, interests))
    # Taking turns, or the many feeds would leave no room for a drug.
    reasons = dict(filter(None, chain.from_iterable(zip_longest(*groups))))
    ids = list(reasons)[:MAX_LISTINGS]
    return [Pick(each, reasons[each.pk]) for each in sorted(with_ids(ids), key=lambda each: ids.index(each.pk))]


def _keeps_livestock(interests: Interests) -> bool:
    classes = [product.entry.commodity for product in interests.products if product.entry and product.is_stated]
    return Commodity.LIVESTOCK in (*classes, *interests.classes)


def _suited(listings: QuerySet[Listing], interests: Interests) -> list[tuple[int, str]]:
    rows = listings.values_list("pk", "region", "kind", "words", "live__description")
    found = set(rows.filter(within(interests.places[0]))[:_CANDIDATES]) if interests.places else set()
    if len(found) < _CANDIDATES:
        found.update(rows[:_CANDIDATES])
    suited = []
    for number, region, kind, words, description in sorted(
        found, key=lambda row: (-interests.nearness(row[1]), -row[0])
    ):
        if reason := _reason(kind, words, description, interests):
            suited.append((number, with_nearness(reason, interests.nearness(region))))
            if len(suited) == MAX_LISTINGS:
                break
    return suited


def _reason(kind: str, words: str, description: str, interests: Interests) -> str:
    """A drug's name seldom says which animal it is for, so its description is read too."""
    text = f"{words} {description}" if kind in _MEDICINES else words
    if reason := interests.reason_in(text):
        return reason
    if kind == Kind.DRUG and _keeps_livestock(interests) and not _ANIMAL.search(text):
        return _("A veterinary drug, as you keep livestock")
    return "" if interests.is_stated else _("New on the market")
