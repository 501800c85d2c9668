"""Any public search or class as an Atom feed, the same for whoever asks."""

import hashlib
from dataclasses import replace
from functools import cached_property

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks

from shisui.apps.branding.current import branding
from shisui.apps.catalog.models import Document
from shisui.apps.search.searching import Search
from shisui.apps.subscriptions import searches
from shisui.apps.subscriptions.models import search_page
from shisui.apps.supervision.feed import ENTRIES, NOT_XML
from shisui.engine.index.query import Query

MAX_TEXT_CHARACTERS = 20_000


class _EveryWord(Search):
    @cached_property
    def query(self) -> Query:
        return replace(super().query, every_word=True)


def feed(request: HttpRequest) -> HttpResponseBase:
    """No Last-Modified: no date tells of an article that is approved late or taken down."""
    terms = searches.terms_in(request.GET)
    search = _EveryWord(terms.get("q", ""), searches.filters_in(terms), mode="keyword", newest_first=True)
    documents = [hit.document for hit in search.results(ENTRIES).hits]
    atom = Atom1Feed(
        title=_text(f"{searches.name_of(terms)} · {branding().site_name}"),
        link=request.build_absolute_uri(search_page(terms)),
        description="",
        feed_url=request.build_absolute_uri(),
    )
    for document in sorted(documents, key=lambda each: each.listed_at, reverse=True):
        _add(atom, document, request.build_absolute_uri(document.get_absolute_url()))
    etag = f'"{hashlib.blake2b(repr((atom.feed, atom.items)).encode(), digest_size=16).hexdigest()}"'
    response = HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type, headers={"ETag": etag})
    return get_conditional_response(request, etag, response=response) or response


def _add(atom: Atom1Feed, document: Document, link: str) -> None:
    text = document.text if document.source.full_text else document.excerpt
    if len(text) > MAX_TEXT_CHARACTERS:
        text = text[:MAX_TEXT_CHARACTERS] + "…"
    atom.add_item(
        title=_text(str(document)),
        link=link,
        unique_id=link,
        description=linebreaks(_text(text), autoescape=True),
        author_name=_text(document.publisher or str(document.source)),
        categories=[_text(document.commodity)] if document.commodity else [],
        pubdate=document.listed_at,
        updateddate=document.edited_at or document.listed_at,
    )


def _text(text: str) -> str:
    return NOT_XML.sub(" ", text)
