"""Everything public, by each scheme and by who published it."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from shisui.apps.catalog.category_names import category_name
from shisui.apps.catalog.classes import class_names
from shisui.apps.search.facets import FACETS, Choice, Facet
from shisui.apps.search.labels import label
from shisui.apps.search.searching import Search
from shisui.apps.sources.models import Source
from shisui.engine.lexicon.categories import INSTITUTIONS
from shisui.engine.lexicon.regions import lineage, region_name

MAX_VALUES = 45
_NOT_BROWSED = ("source", "site", "month")


def browse(request: HttpRequest) -> HttpResponse:
    everything = Search("")
    schemes = [(facet, _tree(facet, everything)) for facet in FACETS if facet.parameter not in _NOT_BROWSED]
    context = {"schemes": [(facet, tree) for facet, tree in schemes if tree], "commodities": class_names}
    return render(request, "search/browse.html", context)


def directory(request: HttpRequest) -> HttpResponse:
    counts, region = Search("").label_counts, request.GET.get("region", "")
    listed = [source for source in Source.objects.exclude(url="") if label("source", source.pk) in counts]
    areas = {source.pk: lineage(source.region)[:2][-1] if source.region else "" for source in listed}
    groups = defaultdict(list)
    for source in sorted(listed, key=lambda source: (source.region or "~", str(source))):
        if region in ("", areas[source.pk]):
            place = source.region and region_name(source.region)
            groups[source.institution].append((source, place, counts[label("source", source.pk)]))
    context = {
        "groups": [(category_name(name), groups[name]) for name in (*INSTITUTIONS, "") if groups[name]],
        "regions": {code: region_name(code) for code in sorted(set(areas.values())) if code},
        "region": region,
    }
    return render(request, "search/directory.html", context)


def _tree(facet: Facet, search: Search) -> list[tuple[Choice, list[Choice]]]:
    """Branches are shown at once; the many places under a province wait for a click."""
    counts = facet.counts(search)
    branches = [value for value in counts if "/" in value]
    return [
        (choice, facet.named([value for value in branches if facet.parent(value) == choice.value], counts))
        for choice in facet.choices(search, MAX_VALUES)
    ]
