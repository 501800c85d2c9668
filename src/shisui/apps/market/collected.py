"""Supply and demand collected from other sites."""

import hashlib
from collections.abc import Iterable

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from shisui.apps.accounts.access import Person
from shisui.apps.catalog.models import Document, Status
from shisui.apps.catalog.visibility import is_public, sees_everything
from shisui.apps.market.finding import has_any
from shisui.apps.market.models import CollectedListing
from shisui.apps.market.words import goods_and_kinds_in, spellings_of
from shisui.engine.extract.records.listing import Listing
from shisui.engine.text.folding import fold

MAX_WORDS = 8
_DIVISION_ENDINGS = "省市县区"


def store_listings(document: Document, listings: Iterable[Listing]) -> None:
    """A listing that moves down a site's pages, or is collected again, is stored once."""
    today = timezone.localdate()
    rows = [
        CollectedListing(
            document=document,
            fingerprint=_fingerprint(document.source_id, listing),
            title=listing.title,
            side=listing.side,
            place=listing.place or "",
            date=listing.date,
            listed_on=min(listing.date or today, today),
            url=listing.link or document.url,
            words=" ".join([fold(listing.title), *{fold(each.name) for each in goods_and_kinds_in(listing.title)}]),
        )
        for listing in listings
    ]
    CollectedListing.objects.bulk_create(rows, ignore_conflicts=True)


def find_listings(person: Person, product: str = "", side: str = "", region: str = "") -> QuerySet[CollectedListing]:
    # Given a join, SQLite would start from the documents, and read a million to find the few pages of listings.
    page = Document.objects.filter(pk=OuterRef("document")).exclude(status=Status.REJECTED)
    listings = CollectedListing.objects.alias(origin=Subquery(page.values("source"))).filter(origin__isnull=False)
    public = is_public("origin") & Q(hidden=False)
    listings = listings.annotate(is_public=public)
    if not sees_everything(person):
        listings = listings.filter(public)
    for word in fold(product).split()[:MAX_WORDS]:
        listings = listings.filter(has_any(spellings_of(word)))
    for place in region.split()[:MAX_WORDS]:
        listings = listings.filter(place__icontains=place.rstrip(_DIVISION_ENDINGS) if len(place) > 2 else place)
    return (listings.filter(side=side) if side else listings).prefetch_related("document__source")


def decide(listings: QuerySet[CollectedListing], *, show: bool) -> None:
    listings.update(reviewed=True, hidden=not show)


def _fingerprint(source_id: int, listing: Listing) -> str:
    identity = (source_id, listing.title, listing.side.value, listing.place, listing.date)
    return hashlib.sha256("\t".join(map(str, identity)).encode()).hexdigest()[:32]
