"""The samples and queries that make a route work hardest."""

from django.db.models import Count

from shisui.apps.briefings.models import Briefing
from shisui.apps.catalog.visibility import public_documents
from shisui.apps.prices.models import Series
from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.monitoring.periods import DAY, Period, now, year_around
from shisui.apps.sources.models import Source

BODIES: dict[str, dict[str, object]] = {
    "/api/subscriptions": {"search": {"q": "小麦"}},
    "/api/sensors/alarms/{id}/acknowledge": {"note": "示例"},
    "review-decide": {"decision": "keep"},
    "feed-mark": {"action": "save"},
    "/api/events/{id}/acts": {"action": "withdraw", "revision": 3, "reason": "示例原因"},
}


def heavy_samples() -> dict[str, int]:
    channel = _busiest_channels()[0]
    return {
        "document": public_documents().latest("listed_at").pk,
        "source": Source.objects.annotate(size=Count("documents")).latest("size").pk,
        "series": _tomatoes()[0],
        "briefing": Briefing.objects.filter(span="month").earliest("pk").pk,
        **dict.fromkeys(("charted_channel", "neighbours_charted_channel", "alarmed_channel"), channel.pk),
        **dict.fromkeys(("set_up_site", "alarmed_site"), channel.point.site_id),
        "set_up_point": channel.point_id,
    }


def heavy_queries() -> dict[str, list[str]]:
    """By the name of a page or the path of an API route. The rest are asked with no query."""
    first, *others = (f"channel={each.pk}" for each in _busiest_channels())
    eight, product = "&".join(others), "product=西红柿"
    compared = "&".join(f"compare={number}" for number in _tomatoes())
    year, month = (_between(Period(now() - days * DAY, now())) for days in (365, 30))
    return {
        "latest": ["", "page=50"],
        "class": ["", "page=50"],
        "search": ["", "q={q}", "q=玉米", "q=玉米价格", "q={q}&mode=semantic", "q={q}&group=site", "commodity=粮食"],
        "search-feed": ["q={q}"],
        "subscribe-search": ["q=玉米"],
        "subscribe-price": [product],
        "/api/search": ["q={q}", "q={q}&mode=keyword", "q={q}&facets=1&panels=1&related=1"],
        "/api/search/suggestions": ["q=玉"],
        "/api/search/term": ["word=玉米"],
        "/api/documents": ["", "commodity=粮食"],
        "prices": ["", "q=示例", "region=市场1"],
        "price-product": [product, f"{product}&days=1095&order=cheapest&{compared}"],
        "price-series": ["", "days=1095"],
        "/api/prices/latest": [product],
        "/api/prices/averages": [product],
        "/api/prices/export": [product, f"{product}&format=xlsx"],
        "/api/prices/series/{id}/export": ["", "format=xlsx"],
        "market": [
            *("", "page=50", "q=苞米", "q=没有的东西", "q=包谷+猪苗+没有"),
            *("side=demand&kind=drug&region=山东", "unit=吨&most=1", "well_rated=on"),
        ],
        "my-listings": ["", "show=refused"],
        "/api/listings": ["", "q=玉米"],
        "people": ["", "q=seller"],
        "sensors": ["", "page=2000", "q=humid", "q=4999号+ammonia", "kind=house"],
        "sensor-channel": [f"span={span}" for span in ("hour", "day", "week", "year", "5years")],
        "sensor-compare": ["", f"{eight}&span=day", f"{eight}&span=year"],
        "sensor-summary": [f"{eight}&by={by}&{_between(year_around(now() - 180 * DAY))}" for by in ("day", "month")],
        "sensor-export": [f"{first}&{year}&rows=day&format=xlsx", f"{others[0]}&{month}&rows=readings&format=csv"],
        "/api/sensors/channels/{id}/readings": ["", "limit=2000"],
    }


def _busiest_channels() -> list[Channel]:
    """Those of the point with the most data bound to it."""
    bound = Channel.objects.filter(bindings__isnull=False)
    point = bound.values("point").annotate(size=Count("pk")).order_by("-size", "point")[0]["point"]
    return list(bound.filter(point=point).order_by("pk")[:9])


def _tomatoes() -> list[int]:
    return list(Series.objects.filter(name="番茄").order_by("-pk").values_list("pk", flat=True)[:4])


def _between(period: Period) -> str:
    return "start={start}&end={end}".format(**period.query)
