"""Prices as rows, for files, the API and the command line."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from shisui.apps.prices.figures import Per, with_urls
from shisui.apps.prices.models import FIGURES, IDENTITY, Price, Series
from shisui.apps.prices.visibility import shown_prices
from shisui.engine.tables.writing import csv_bytes, excel_bytes

Format = Literal["csv", "xlsx"]
Row = dict[str, Any]

# Chinese in either language, as the data is, and so that an export can be imported again.
HEADINGS = {
    "product": "品名",
    "name": "标准名",
    "grade": "规格",
    "origin": "产地",
    "market": "市场",
    "region": "地区",
    "price_type": "价格类型",
    "date": "日期",
    "low": "最低价",
    "high": "最高价",
    "average": "平均价",
    "unit": "单位",
    "yuan_per_kg": "折合每公斤",
    "source": "来源",
    "url": "网址",
}
_TYPES = {"csv": "text/csv; charset=utf-8", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def latest_rows(series: QuerySet[Series]) -> Iterator[Row]:
    newest = shown_prices().filter(series=OuterRef("pk")).order_by("-date").values("pk")[:1]
    ids = series.annotate(newest=Subquery(newest)).values("newest")
    return _rows(Price.objects.filter(pk__in=ids).order_by("-date", "series"), series)


def all_rows(series: QuerySet[Series], **days: object) -> Iterator[Row]:
    """`days` are filters such as `date__gte`; those that are None are left out."""
    prices = shown_prices().filter(series__in=series, **{name: day for name, day in days.items() if day})
    return _rows(prices.order_by("series", "date"), series)


def file_of(rows: Iterable[Row], format: Format) -> bytes:
    write = csv_bytes if format == "csv" else excel_bytes
    return write(list(HEADINGS.values()), ([row[field] for field in HEADINGS] for row in rows))


def download(rows: Iterable[Row], name: str, format: Format) -> HttpResponse:
    return attachment(file_of(rows, format), name, format)


def attachment(content: bytes, name: str, format: Format) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name.replace('/', ' ')}.{format}") or "attachment"
    return HttpResponse(content, _TYPES[format], headers={"Content-Disposition": disposition})


def _rows(prices: QuerySet[Price], series: QuerySet[Series]) -> Iterator[Row]:
    by_id = {each.pk: each for each in series.prefetch_related("source")}
    for price in with_urls(prices).values("series", "date", "value", "url", *FIGURES).iterator(2000):
        if each := by_id.get(price["series"]):
            row = price | {field: getattr(each, field) or None for field in ("name", *IDENTITY)}
            row["yuan_per_kg"] = Per.KILOGRAM.convert(each, price["value"]) if each.per_kilogram else None
            row["source"] = str(each.source)
            yield {field: row[field] for field in HEADINGS}
