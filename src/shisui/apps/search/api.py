from dataclasses import asdict
from typing import Literal

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from shisui.apps.accounts.access import EDITORS, EVERYONE
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.catalog.api import DocumentSummary, summary_of
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import documents_for, sees_everything
from shisui.apps.search.counting import KEPT_DAYS, MAX_CHARACTERS, count_search, tallies, total_of
from shisui.apps.search.facets import FACETS, Choice
from shisui.apps.search.grouping import by_site
from shisui.apps.search.indexing import index_is_complete
from shisui.apps.search.options import MAX_DAYS, chosen_in
from shisui.apps.search.panels import Panel, panels_for
from shisui.apps.search.related import related_articles, searches_near
from shisui.apps.search.searching import MAX_RESULTS, Hit, Mode, Search, TermStatistics, suggestions, term_statistics

router = Router(tags=["search"])


class SearchParameters(Schema):
    q: str = Field("", description="With no query, the newest come first")
    mode: Mode = "default"
    sort: Literal["best", "newest"] = "best"
    group: Literal["site"] | None = Field(None, description="Answer with `groups` in place of `hits`, and no paging")
    commodity: str | None = None
    product: str | None = None
    discipline: str | None = None
    resource: str | None = None
    region: str | None = Field(None, description="A division code, which covers the places within it")
    institution: str | None = None
    source: int | None = None
    site: str | None = Field(None, description="A host name")
    year: int | None = None
    month: str | None = Field(None, description="Such as 2026-03")
    since: int | None = Field(None, ge=1, le=MAX_DAYS, description="Only from this many past days")
    limit: int = Field(10, ge=1, le=100)
    offset: int = Field(0, ge=0, lt=MAX_RESULTS)
    facets: bool = Field(False, description="Also count the results by each of the filters")
    panels: bool = Field(False, description="Also look for prices, and supply and demand")
    related: bool = Field(False, description="Also suggest related searches")


class TextFragment(Schema):
    text: str
    is_match: bool


class SearchHit(Schema):
    document: DocumentSummary
    title: list[TextFragment]
    snippet: list[TextFragment]


class SiteGroup(Schema):
    site: str
    count: int
    hits: list[SearchHit]


class SearchReply(Schema):
    total: int
    total_is_estimate: bool
    hits: list[SearchHit]
    groups: list[SiteGroup]
    facets: dict[str, list[Choice]]
    counts_are_estimates: bool
    did_you_mean: str | None
    corrected: bool = Field(description="The results are those of `did_you_mean`")
    incomplete: bool = Field(description="The index is being built again, so results may be missing")
    panels: list[Panel]
    related: list[str]


class QueryReport(Schema):
    searches: int
    fruitless_searches: int
    popular: dict[str, int]
    fruitless: dict[str, int]


@router.get("/search", response=SearchReply, auth=ApiAccess(EVERYONE))
def search_documents(request: HttpRequest, parameters: Query[SearchParameters]) -> JsonResponse:
    """Best match first. Fragments are plain text: join them to get the title or the snippet."""
    typed, chosen, is_public = parameters.q, chosen_in(vars(parameters)), not sees_everything(request.user)

    def searching(**narrower: str) -> Search:
        newest = parameters.sort == "newest"
        return Search(typed, chosen | narrower, public_only=is_public, mode=parameters.mode, newest_first=newest)

    search = searching()
    if parameters.group:
        groups, results = by_site(search, lambda site: searching(site=site))
    else:
        groups, results = [], search.results(parameters.limit, parameters.offset)
    panels, is_complete = panels_for(search) if parameters.panels else [], index_is_complete()
    if is_public and is_complete and not (chosen or parameters.offset):
        count_search(typed, found=bool(results.total or panels))
    reply = {
        "total": results.total,
        "total_is_estimate": results.total_is_estimate,
        "hits": _plain(results.hits),
        "groups": [{"site": each.site, "count": each.count, "hits": _plain(each.hits)} for each in groups],
        "facets": {facet.parameter: [*map(asdict, facet.choices(search))] for facet in FACETS if parameters.facets},
        "counts_are_estimates": parameters.facets and search.counts_are_estimates,
        "did_you_mean": search.did_you_mean,
        "corrected": search.corrected,
        "incomplete": not is_complete,
        "panels": [*map(asdict, panels)],
        "related": searches_near(search) if parameters.related else [],
    }
    # Validating it would take as long as ranking does. A test holds its fields to `SearchReply`.
    return JsonResponse(reply, json_dumps_params={"ensure_ascii": False})


def _plain(hits: list[Hit]) -> list[dict[str, object]]:
    return [
        {
            "document": summary_of(hit.document),
            "title": [each._asdict() for each in hit.title],
            "snippet": [each._asdict() for each in hit.snippet],
        }
        for hit in hits
    ]


@router.get("/search/suggestions", response=list[str], auth=ApiAccess(EVERYONE), url_name="suggestions")
def suggest(request: HttpRequest, q: str = "") -> list[str]:
    """Ways to finish what is being typed, from public documents only."""
    return suggestions(q[:MAX_CHARACTERS])


@router.get("/documents/{id}/related", response=list[DocumentSummary], auth=ApiAccess(EVERYONE))
def list_related(request: HttpRequest, id: int) -> list[Document]:
    return related_articles(get_object_or_404(documents_for(request.user), pk=id))


@router.get("/search/report", response=QueryReport, auth=ApiAccess(EDITORS))
def report_queries(request: HttpRequest, days: int = Query(7, ge=1, le=KEPT_DAYS)) -> dict[str, object]:  # type: ignore[type-arg]
    total = total_of(tallies(days).values())
    return vars(total) | {"popular": dict(total.popular()), "fruitless": dict(total.most_fruitless())}


@router.get("/search/term", response=TermStatistics, auth=ApiAccess(EDITORS))
def count_term(request: HttpRequest, word: str = "") -> TermStatistics:
    return term_statistics(word[:MAX_CHARACTERS])
