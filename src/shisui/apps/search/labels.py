"""The labels that the index filters and counts by, spelt `facet:value`."""

import re
from collections.abc import Sequence

from django.db import connection
from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.sources.models import Source, Visibility
from shisui.engine.index.keyword import KeywordIndex
from shisui.engine.index.records import Entry, Filters, Without
from shisui.engine.lexicon.regions import lineage

AGEING_RESOURCES = ("资讯", "市场")  # news and prices
_NO_SITE = "siteless:"  # of an imported document, so that leaving one site out need not leave these out too
_HOST = re.compile(r"https?://(?:[^/?#]*@)?([^/:?#]+)", re.IGNORECASE)


def label(facet: str, value: object) -> str:
    return f"{facet}:{value}"


def path_of(facet: str, value: str) -> list[str]:
    """The broader values that hold this one, and then itself."""
    if facet == "region":
        return lineage(value)
    if facet in ("discipline", "resource") and "/" in value:
        return [value.partition("/")[0], value]
    return [value]


def entry_of(document: Document) -> Entry:
    ages = document.published_at is not None and document.resource.startswith(AGEING_RESOURCES)
    moment = int(document.listed_at.timestamp())
    return Entry(document.pk, document.title, document.searched_text, labels_of(document), moment, ages)


def labels_of(document: Document) -> list[str]:
    published = document.published_at and timezone.localtime(document.published_at)
    host = _HOST.match(document.url)
    values = [
        ("source", document.source_id),
        ("reviewed", document.reviewed and document.source_id),
        ("year", published and published.year),
        ("month", published and f"{published.year}-{published.month:02}"),
        ("site", host and host[1].lower()),
        *((facet, getattr(document, facet)) for facet in ("commodity", "discipline", "resource", "region")),
        *(("product", name) for name in document.products),
    ]
    labels = [label(facet, step) for facet, value in values if value for step in path_of(facet, str(value))]
    return labels if host else [*labels, _NO_SITE]


def labels_meaning(facet: str, value: str) -> list[str]:
    """A source's institution is not indexed, so that changing it needs no indexing."""
    if facet == "institution":
        return [label("source", pk) for pk in Source.objects.filter(institution=value).values_list("pk", flat=True)]
    return [label(facet, value)]


def with_institutions(counts: dict[str, int]) -> dict[str, int]:
    result = dict(counts)
    for number, institution in Source.objects.exclude(institution="").values_list("pk", "institution"):
        if count := counts.get(label("source", number)):
            result[label("institution", institution)] = result.get(label("institution", institution), 0) + count
    return result


def is_under(host: str, sites: Sequence[str]) -> bool:
    """A site covers its subdomains, so `site:gov.cn` finds every government's."""
    return any(f".{host}".endswith(f".{site.removeprefix('www.')}") for site in sites)


def site_labels(index: KeywordIndex, wanted: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    hosts = [name.partition(":")[2] for name in index.labels_starting(label("site", ""))]
    kept = [host for host in hosts if (not wanted or is_under(host, wanted)) and not is_under(host, unwanted)]
    return [label("site", host) for host in kept] + [_NO_SITE] * (not wanted)


def public_filters() -> Filters:
    """`catalog.visibility` in the index's terms. Read for each search, so that hiding a source needs no indexing."""
    with connection.cursor() as cursor:  # building a queryset takes longer than most searches
        statement = f"SELECT id, visibility FROM {Source._meta.db_table} WHERE visibility != %s"
        cursor.execute(statement, [Visibility.PUBLISHED.value])
        sources = cursor.fetchall()
    approved = [label("reviewed", number) for number, visibility in sources if visibility == Visibility.REVIEW]
    return [Without([label("source", number) for number, _ in sources], approved)] if sources else []
