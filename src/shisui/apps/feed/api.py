import datetime

from django.http import HttpRequest
from ninja import Field, Router, Schema

from shisui.apps.accounts.access import SIGNED_IN, signed_in
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.catalog.api import DocumentSummary
from shisui.apps.feed.recommending import Feed, feed_for

router = Router(tags=["recommendations"])


class Reasoned(Schema):
    reason: str = Field(description="Why it is recommended, in the language of the request")


class RecommendedWarning(Reasoned):
    kind: str = Field(alias="item.kind")
    title: str = Field(alias="item.title")
    path: str = Field(alias="item.url")
    at: datetime.datetime = Field(alias="item.at")


class RecommendedPrice(Reasoned):
    series: int = Field(alias="item.series.pk")
    product: str = Field(alias="item.series.product")
    place: str = Field(alias="item.series.place")
    date: datetime.date = Field(alias="item.date")
    price: float = Field(alias="item.price")
    unit: str = Field(alias="item.unit")
    change: float | None = Field(alias="item.change", description="Since the previous price, as a fraction")


class RecommendedListing(Reasoned):
    id: int = Field(alias="item.pk")
    side: str = Field(alias="item.side")
    title: str = Field(alias="item.live.title")
    price: float | None = Field(alias="item.price")
    unit: str = Field(alias="item.unit")


class RecommendedArticle(Reasoned):
    document: DocumentSummary = Field(alias="item")


class Recommendations(Schema):
    is_on: bool
    warnings: list[RecommendedWarning]
    prices: list[RecommendedPrice]
    listings: list[RecommendedListing]
    articles: list[RecommendedArticle]


@router.get("/recommendations", response=Recommendations, auth=ApiAccess(SIGNED_IN))
def recommendations(request: HttpRequest) -> Feed:
    """The caller's personal page. The lists are empty while recommendations are turned off."""
    return feed_for(signed_in(request))
