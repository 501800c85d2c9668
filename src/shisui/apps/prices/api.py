import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from shisui.apps.accounts.access import EVERYONE
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.prices import exporting, finding
from shisui.apps.prices.averages import Average, averages
from shisui.apps.prices.figures import Latest, Per, history, latest_of, latest_prices, with_urls
from shisui.apps.prices.models import Price, Series
from shisui.apps.prices.visibility import series_for

MOST_MOVES = 100
router = Router(tags=["prices"], auth=ApiAccess(EVERYONE))


class PricedProduct(Schema):
    name: str
    series_count: int
    date: datetime.date = Field(description="Of its newest price")


class PriceSeries(Schema):
    id: int
    name: str = Field(description="The lexicon's name for the product")
    product: str = Field(description="As written")
    market: str
    region: str
    grade: str
    origin: str
    price_type: str
    unit: str = Field(description="As written")


class LatestPrice(Schema):
    series: PriceSeries
    date: datetime.date
    price: float = Field(description="The average, or else the middle of the range")
    unit: str
    change: float | None = Field(description="Since the previous price, as a fraction")
    changes: dict[str, float | None] = Field(description="Over a week, a month and a year")
    is_stale: bool
    url: str | None = Field(description="The page that it came from")


class MatchedChange(Schema):
    change: float | None
    places: int = Field(description="Only places with a price at both ends are compared")


class AveragePrice(Schema):
    price_type: str
    unit: str
    price: float
    places: int
    first_date: datetime.date
    last_date: datetime.date
    is_stale: bool
    changes: dict[str, MatchedChange]


class DayPrice(Schema):
    date: datetime.date
    low: float | None
    high: float | None
    average: float | None
    unit: str = Field(alias="series.unit")
    yuan_per_kg: float | None = Field(description="Null unless the unit is a weight")
    url: str | None

    @staticmethod
    def resolve_yuan_per_kg(price: Price) -> float | None:
        return Per.KILOGRAM.convert(price.series, price.value) if price.series.per_kilogram else None


@router.get("/prices/products", response=list[PricedProduct])
@paginate(ApiPages, page_size=100)
def list_products(
    request: HttpRequest, q: str = "", commodity: str = "", region: str = ""
) -> QuerySet[Series, dict[str, Any]]:
    """The products that have prices, the most widely quoted first."""
    return finding.products(finding.in_region(series_for(request.user), region), q, commodity)


@router.get("/prices/latest", response=list[LatestPrice])
@paginate(ApiPages, page_size=100)
def list_latest(request: HttpRequest, product: str, region: str = "", per: Per = Per.KILOGRAM) -> list[Latest]:
    """The latest price of a product in each market, newest first."""
    return latest_prices(product, region, person=request.user, per=per)


@router.get("/prices/averages", response=list[AveragePrice])
def list_averages(request: HttpRequest, product: str, region: str = "", per: Per = Per.KILOGRAM) -> list[Average]:
    """One average across places for each price type and unit."""
    return averages(latest_prices(product, region, person=request.user, per=per))


@router.get("/prices/moves", response=list[LatestPrice])
def list_moves(request: HttpRequest, region: str = "", per: Per = Per.KILOGRAM) -> list[Latest]:
    """The largest unusual moves of the last week."""
    return latest_of(finding.unusual_moves(finding.in_region(series_for(request.user), region))[:MOST_MOVES], per)


@router.get("/prices/export")
def export_latest(
    request: HttpRequest, product: str, region: str = "", format: exporting.Format = "csv"
) -> HttpResponse:
    """The latest prices of a product, as a file."""
    series = finding.in_region(finding.of_product(series_for(request.user), product), region)
    return exporting.download(exporting.latest_rows(series), finding.standard_name(product) or "prices", format)


@router.get("/prices/series/{int:id}", response=list[DayPrice])
@paginate(ApiPages, page_size=400)
def list_days(
    request: HttpRequest, id: int, since: datetime.date = datetime.date.min, until: datetime.date = datetime.date.max
) -> QuerySet[Price]:
    """The prices of one series in its own unit, newest first."""
    series = get_object_or_404(series_for(request.user), pk=id)
    return with_urls(history(series)).filter(date__range=(since, until)).prefetch_related("series")


@router.get("/prices/series/{int:id}/export")
def export_series(request: HttpRequest, id: int, format: exporting.Format = "csv") -> HttpResponse:
    """Every price of one series, as a file."""
    series = series_for(request.user).filter(pk=id)
    return exporting.download(exporting.all_rows(series), str(get_object_or_404(series)), format)
