"""The public price pages."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from shisui.apps.catalog.models import COMMODITY_NAMES
from shisui.apps.prices import finding
from shisui.apps.prices.averages import averages
from shisui.apps.prices.charts import trend
from shisui.apps.prices.figures import Latest, Per, history, latest_of, latest_prices, newest_first, with_urls
from shisui.apps.prices.models import Correction
from shisui.apps.prices.templatetags.prices import product_url
from shisui.apps.prices.visibility import dropped_documents, series_for
from shisui.engine.plotting import STROKES

PER_PAGE = 30
MOVES_ON_FRONT = 5
UNIT_COOKIE = "price_per"
SPANS = {"30": _("30 days"), "90": _("3 months"), "365": _("1 year"), "1095": _("3 years")}
ORDERS = {"newest": _("Newest first"), "cheapest": _("Cheapest first"), "dearest": _("Dearest first")}
_YEAR_SECONDS = 365 * 24 * 3600


def index(request: HttpRequest) -> HttpResponse:
    words, commodity, region = (request.GET.get(name, "").strip() for name in ("q", "commodity", "region"))
    visible = finding.in_region(series_for(request.user), region)
    page = Paginator(list(finding.products(visible, words, commodity)), PER_PAGE).get_page(request.GET.get("page"))
    if words and page.paginator.count == 1:
        return redirect(product_url(page[0]["name"], region))
    listed = newest_first(visible.filter(name__in=[product["name"] for product in page]))
    ids = list(dict(listed.reverse().values_list("name", "pk")).values())  # of each name, the last one stays
    lead = {latest.series.name: latest for latest in latest_of(visible.filter(pk__in=ids), chosen_per(request))}
    moves = finding.unusual_moves(visible)[:MOVES_ON_FRONT]
    context = {
        "words": words,
        "commodity": commodity,
        "commodities": COMMODITY_NAMES.items(),
        "page": page,
        "products": [(lead[each["name"]], each["series_count"]) for each in page if each["name"] in lead],
        "moves": [] if words or commodity or page.number > 1 else latest_of(moves, chosen_per(request)),
    }
    return _render(request, "prices/index.html", context)


def product(request: HttpRequest) -> HttpResponse:
    name = finding.standard_name(request.GET.get("product", ""))
    if not name:
        return redirect("prices")
    prices = latest_prices(name, request.GET.get("region", ""), person=request.user, per=chosen_per(request))
    order = request.GET["order"] if request.GET.get("order") in ORDERS else "newest"
    context: dict[str, Any] = {"name": name, "order": order, "orders": ORDERS.items()}
    if prices:
        ticked = set(request.GET.getlist("compare"))
        chosen = [latest for latest in prices if str(latest.series.pk) in ticked] or _first_places(prices)
        page = Paginator(_ordered(prices, order), PER_PAGE).get_page(request.GET.get("page"))
        charted = {latest.series.pk for latest in chosen}
        context |= _chart(request, chosen[:PER_PAGE]) | {
            "averages": averages(prices),
            "page": page,
            "charted": charted,
            "charted_elsewhere": (charted if ticked else set()) - {latest.series.pk for latest in page},
        }
    return _render(request, "prices/product.html", context)


def series(request: HttpRequest, pk: int) -> HttpResponse:
    visible = series_for(request.user).filter(pk=pk)
    prices = with_urls(history(get_object_or_404(visible)))
    corrections = Correction.objects.exclude(document__in=dropped_documents()).order_by("pk")
    page = Paginator(prices.prefetch_related(Prefetch("corrections", corrections)), PER_PAGE)
    chosen = latest_of(visible, chosen_per(request))
    context = {"latest": chosen[0], "page": page.get_page(request.GET.get("page"))}
    return _render(request, "prices/series.html", context | _chart(request, chosen))


def moves(request: HttpRequest) -> HttpResponse:
    unusual = finding.unusual_moves(finding.in_region(series_for(request.user), request.GET.get("region", "")))
    page = Paginator(unusual, PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "moves": latest_of(page.object_list, chosen_per(request))}  # type: ignore[arg-type]
    return _render(request, "prices/moves.html", context | {"percent": round(finding.UNUSUAL_CHANGE * 100)})


def _first_places(prices: list[Latest]) -> list[Latest]:
    """Until the reader chooses: three places that quote the same kind of price as the newest."""
    places: dict[str, Latest] = {}
    for latest in sorted(prices, key=lambda each: each.series.previous_date is None):  # one price draws no line
        kind = (latest.unit, latest.series.price_type, latest.is_stale)
        if kind == (prices[0].unit, prices[0].series.price_type, prices[0].is_stale):
            places.setdefault(latest.series.place, latest)
    return list(places.values())[:3]


def _ordered(prices: list[Latest], order: str) -> list[Latest]:
    if order == "newest":
        return prices
    sign = 1 if order == "cheapest" else -1
    return sorted(
        prices, key=lambda each: (each.is_stale, each.series.per_kilogram is None, each.unit, sign * each.price)
    )


def _chart(request: HttpRequest, chosen: list[Latest]) -> dict[str, Any]:
    days = request.GET["days"] if request.GET.get("days") in SPANS else "90"
    chart = trend(chosen, int(days), chosen_per(request))
    return {
        "chart": chart,
        "legend": list(zip(chart.lines, STROKES, strict=False)),
        "days": days,
        "spans": SPANS.items(),
    }


def chosen_per(request: HttpRequest) -> Per:
    wanted = request.GET.get("per") or request.COOKIES.get(UNIT_COOKIE)
    return Per.KILOGRAM if wanted == Per.KILOGRAM else Per.JIN


def _render(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    response = render(
        request, template, context | {"per": chosen_per(request), "region": request.GET.get("region", "")}
    )
    if "per" in request.GET:
        response.set_cookie(UNIT_COOKIE, chosen_per(request), max_age=_YEAR_SECONDS, samesite="Lax", httponly=True)
    return response
