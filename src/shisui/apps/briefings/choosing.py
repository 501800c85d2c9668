"""The slow half of a briefing: reading a whole period to choose what it will show."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from typing import Any

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet, Sum

from shisui.apps.briefings.periods import Period
from shisui.apps.catalog.heads import TRUSTED_INSTITUTIONS
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import public_copies, public_documents
from shisui.apps.collect.models import Run
from shisui.apps.prices.figures import Per
from shisui.apps.prices.models import Price, Series
from shisui.apps.prices.visibility import series_for, shown_prices
from shisui.apps.sources.models import Source

MAX_PRODUCTS = 15
MAX_PLACES = 10  # of one product
MAX_MOVERS = 5  # each way
POLICY = "政策管理"
_NEWS = ("资讯", "市场")
_ARTICLES_KEPT = 10  # of each class and kind: more than are shown, in case some are taken down


def choose(period: Period) -> dict[str, Any]:
    """The fields of a `Briefing`."""
    means = _means(period)
    quoted = [each for each in series_for(None).prefetch_related("source") if each.pk in means]
    compared = [each for each in quoted if means[each.pk]["before"] and means[each.pk]["now"]]
    counts: dict[int, dict[str, Any]] = defaultdict(lambda: {"articles": {}, "prices": 0, "pages": 0})
    for each in quoted:
        counts[each.source_id]["prices"] += means[each.pk]["days"]
    for source, commodity, count in _of(period).values_list("source", "commodity").annotate(Count("pk")):
        counts[source]["articles"][commodity] = count
    runs = Run.objects.filter(period.holding("started_at")).order_by()
    for source, pages in runs.values_list("source").annotate(Sum("fetched")):
        counts[source]["pages"] = pages
    return {
        "baskets": _baskets(compared, means),
        "movers": _movers(compared, means),
        "articles": _articles(period),
        "counts": {str(source): of_source for source, of_source in counts.items()},
    }


def prices_compared_in(period: Period, series: Iterable[int] | QuerySet[Series]) -> QuerySet[Price]:
    return shown_prices().filter(series__in=series, date__range=(period.previous.first, period.last))


def sites_carrying(clusters: Iterable[int] | QuerySet[Document, Any]) -> dict[int, int]:
    """By cluster, how many sources have a public copy."""
    copies = Document.objects.filter(cluster__in=clusters).filter(Exists(public_copies().filter(pk=OuterRef("pk"))))
    return dict(copies.values_list("cluster").annotate(Count("source", distinct=True)))


def _means(period: Period) -> dict[int, dict[str, Any]]:
    now = Q(date__gte=period.first)
    rows = prices_compared_in(period, series_for(None)).values("series")
    figures = rows.annotate(
        before=Avg("value", filter=~now), now=Avg("value", filter=now), days=Count("pk", filter=now)
    )
    return {row["series"]: dict(row) for row in figures}


def _baskets(compared: list[Series], means: dict[int, dict[str, Any]]) -> list[list[int]]:
    """The products quoted in the most places. Each place counts once, by its series with the most days."""
    kinds: dict[tuple[str, str, str], dict[str, int]] = defaultdict(dict)
    for each in sorted(compared, key=lambda each: (-means[each.pk]["days"], each.pk)):
        kinds[each.name, each.price_type, Per.KILOGRAM.unit(each)].setdefault(each.place, each.pk)
    widest = nlargest(MAX_PRODUCTS, kinds.values(), key=len)
    return [list(places.values())[:MAX_PLACES] for places in widest]


def _movers(compared: list[Series], means: dict[int, dict[str, Any]]) -> list[int]:
    ratios = {each.pk: means[each.pk]["now"] / means[each.pk]["before"] for each in compared}
    ranked = sorted(ratios, key=ratios.__getitem__)
    return list(dict.fromkeys([*ranked[-MAX_MOVERS:], *ranked[:MAX_MOVERS]]))


def _of(period: Period) -> QuerySet[Document]:
    return public_documents().filter(period.holding("listed_at"))


def _articles(period: Period) -> list[int]:
    """An undated article may be years old, so it is no news of this period."""
    dated = _of(period).filter(period.holding("published_at"), resource__in=(POLICY, *_NEWS))
    rows = list(dated.values_list("pk", "commodity", "resource", "cluster", "source", "pinned"))
    sites = sites_carrying(_of(period).exclude(cluster=None).values("cluster")) if rows else {}
    trusted = set(Source.objects.filter(institution__in=TRUSTED_INSTITUTIONS).values_list("pk", flat=True))
    groups = defaultdict(list)
    for number, commodity, resource, cluster, source, pinned in rows:
        groups[commodity, resource == POLICY].append((pinned, sites.get(cluster or 0, 1), source in trusted, number))
    return [rank[-1] for ranks in groups.values() for rank in nlargest(_ARTICLES_KEPT, ranks)]
