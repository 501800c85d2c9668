import datetime
from decimal import Decimal

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError
from ninja.pagination import paginate

from shisui.apps.accounts.access import EVERYONE
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.market.collected import find_listings
from shisui.apps.market.finding import find, for_display, ids_of
from shisui.apps.market.forms import MarketFilter
from shisui.apps.market.kinds import Kind, Unit
from shisui.apps.market.matching import matches_for
from shisui.apps.market.models import CollectedListing, Listing
from shisui.apps.market.visibility import public_listings
from shisui.engine.extract.records.listing import Side

router = Router(tags=["market"])


class CollectedListingOut(Schema):
    title: str
    side: Side
    place: str
    date: datetime.date | None
    url: str
    source: str

    @staticmethod
    def resolve_source(listing: CollectedListing) -> str:
        return str(listing.document.source)


@router.get("/collected-listings", response=list[CollectedListingOut], auth=ApiAccess(EVERYONE))
@paginate(ApiPages, page_size=30)
def list_collected(
    request: HttpRequest, product: str = "", side: Side | None = None, region: str = ""
) -> QuerySet[CollectedListing]:
    """Supply and demand from other sites, newest first. Nobody here has reviewed it."""
    return find_listings(request.user, product, side or "", region)


class ListingOut(Schema):
    id: int
    side: Side
    kind: Kind
    title: str = Field(alias="live.title")
    description: str
    maker: str = Field(alias="live.maker")
    poster: str
    region: str
    place: str = Field(alias="live.place")
    price: Decimal | None = Field(description="Yuan a unit; null if negotiable")
    unit: Unit
    stock: int | None
    licence_number: str = Field(alias="live.licence_number")
    approval_number: str = Field(alias="live.approval_number")
    expires_on: datetime.date | None
    popular: bool
    rating: float | None
    rating_count: int
    photos: list[str]
    url: str = Field(alias="get_absolute_url")

    @staticmethod
    def resolve_photos(listing: Listing) -> list[str]:
        return [reverse("listing-photo", args=[photo]) for photo in listing.shown.photo_ids]


class ListingQuery(Schema):
    q: str = ""
    side: Side | None = None
    kind: Kind | None = None
    region: str = ""
    unit: Unit | None = None
    most: Decimal | None = Field(None, description="The highest price for one `unit`")
    popular: bool = False
    well_rated: bool = False


@router.get("/listings", response=list[ListingOut], auth=ApiAccess(EVERYONE))
@paginate(ApiPages, page_size=30)
def list_listings(request: HttpRequest, query: Query[ListingQuery]) -> QuerySet[Listing]:
    """The newest 1,000 reviewed listings that fit."""
    form = MarketFilter(query.model_dump(mode="json"))
    if not form.is_valid():
        raise HttpError(422, form.errors.as_text())
    return for_display(Listing.objects.filter(pk__in=ids_of(find(**form.cleaned_data))))


@router.get("/listings/{int:id}", response=ListingOut, auth=ApiAccess(EVERYONE))
def get_listing(request: HttpRequest, id: int) -> Listing:
    return get_object_or_404(for_display(public_listings()), pk=id)


@router.get("/listings/{int:id}/matches", response=list[ListingOut], auth=ApiAccess(EVERYONE))
def list_matches(request: HttpRequest, id: int) -> list[Listing]:
    """Supplies for a want, or wants for a supply; nearest first."""
    return matches_for(get_listing(request, id))
