from shisui.apps.catalog.models import Document
from shisui.apps.search.loading import documents_numbered
from shisui.apps.search.searching import Search
from shisui.apps.semantic.retrieval import related_documents, related_searches
from shisui.engine.index.query import without_operators

MAX_RELATED = 6
MAX_SEARCHES = 8
_CANDIDATES = 24  # room for those that are hidden or reposts


def related_articles(document: Document) -> list[Document]:
    """Public ones, nearest first, with one copy of each and none of the document itself."""
    ids = related_documents(document.pk, _CANDIDATES)
    batches = (ids[: MAX_RELATED + 2], ids[MAX_RELATED + 2 :])  # the first is usually enough
    articles: dict[tuple[bool, int | None], Document] = {}
    for each in (each for batch in batches for each in documents_numbered(batch, public_only=True)):
        if each.cluster is None:
            articles[False, each.pk] = each
        elif each.cluster != document.cluster:
            articles.setdefault((True, each.cluster), each)
        if len(articles) == MAX_RELATED:
            break
    return list(articles.values())


def searches_near(search: Search) -> list[str]:
    meant = without_operators(search.did_you_mean or search.typed).strip()
    return related_searches(meant, MAX_SEARCHES, search.best_ids) if meant else []
