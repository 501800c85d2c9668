from django.utils import timezone

from shisui.apps.catalog.drafts import draft
from shisui.apps.catalog.storing import Arrival, store
from shisui.apps.watch.gathering.scanning import scan_pending
from shisui.apps.watch.models import Hit
from shisui.engine.extract.article import Article
from tests.support.documents import add_source


def report(title, text, source=None, published=None, url=None, **fields):
    """Store a document and scan it. Returns its hit, with any other `fields` forced onto it, or None."""
    source = source or add_source()
    url = url or f"{source.url}{source.documents.count()}.html"
    [stored] = store(
        [Arrival(source, draft(url, url, Article(title, text, published or timezone.localdate(), None, None)))]
    )
    scan_pending()
    hits = Hit.objects.filter(document=stored.document)
    if fields:
        hits.update(**fields)
    return hits.first()
