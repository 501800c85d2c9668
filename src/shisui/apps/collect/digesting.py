"""All the work on a fetched page that needs no database. Pool processes run it, so it imports no Django."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from shisui.apps.catalog.drafts import Draft, draft
from shisui.apps.collect.leads import Lead, attachments_in, fresh, leads_of
from shisui.apps.collect.plans import Plan, Role
from shisui.apps.sources.compression import compress
from shisui.engine.classify.judging import judge
from shisui.engine.classify.knowledge import follow_knowledge
from shisui.engine.classify.topics import vector_of
from shisui.engine.extract.article import Article, PageKind
from shisui.engine.extract.discovery.feeds import entries_of
from shisui.engine.extract.discovery.obstacles import Obstacle, obstacle_in
from shisui.engine.extract.discovery.pagers import scripted_links
from shisui.engine.extract.discovery.parts import Parts, joined, parts_of
from shisui.engine.extract.page import ExtractedPage
from shisui.engine.extract.prices.naming import names_a_price
from shisui.engine.extract.prices.products import identify
from shisui.engine.extract.prices.quote import Quote
from shisui.engine.extract.reading import Reading, read_content
from shisui.engine.extract.records.listing import Listing
from shisui.engine.text.decoding import page_encoding
from shisui.engine.web.replies import Reply
from shisui.engine.web.urls import resolve

# The lexicon does not know every product on a market's list, but it knows next to none on a restaurant's.
# The table reader goes by looser signs, which 红烧肉 and 苹果手机壳 pass, so its own test is not enough to store by.
_LEAST_SHARE_OF_FARM_PRODUCTS = 0.25


class Copy(NamedTuple):
    """A reply as it is stored."""

    url: str
    content_type: str
    sha256: str
    compressed: bytes


@dataclass(slots=True)
class Digest:
    draft: Draft
    copies: list[Copy]
    signature: str  # changes with what the page says, but not with its clock, counters or sidebars
    site_name: str | None
    quotes: list[Quote]
    listings: list[Listing]
    parts: Parts | None  # of an article split over pages, as seen from the last one read
    obstacle: Obstacle | None
    has_links: bool
    is_relevant: bool = False
    leads: list[Lead] = field(default_factory=list)
    exemplar: dict[str, float] | None = None  # its vector, if it is close enough to the topic to update it


def digest(replies: Sequence[Reply], plan: Plan, role: Role = Role.PAGE, now: datetime | None = None) -> Digest:
    """`replies` are one page, or the pages of a split article. An unreadable attachment raises `InputError`."""
    follow_knowledge(plan.knowledge)
    first, last = replies[0], replies[-1]
    entries = entries_of(first.content)
    readings = [_read(reply, plan, now, is_feed=entries is not None) for reply in replies]
    page = readings[0].page
    article = joined([reading.page.article for reading in readings]) if readings[1:] else page.article
    base = (page.base and resolve(first.url, page.base)) or first.url
    quotes = [] if page.noindex else [quote for reading in readings for quote in _farm_prices(reading.quotes, plan)]
    listings = [] if page.noindex else _farm_listings(readings[0].listings, base)
    is_article = page.kind is PageKind.ARTICLE
    links = entries or [link for reading in readings for link in reading.page.links]
    if not is_article and entries is None:
        links += scripted_links(first.content, first.url)
    result = Digest(
        draft(first.url, first.url, article, page.kind, page.noindex),
        [
            Copy(r.url, r.content_type[:200], hashlib.sha256(r.content).hexdigest(), compress(r.content))
            for r in replies
        ],
        _signature(article.title, article.text, quotes, listings, None if is_article else links),
        page.site_name,
        quotes,
        listings,
        parts_of(last.url, readings[-1].page, last.content) if is_article else None,
        None if entries or quotes or listings else obstacle_in(first.content, first.status, page),
        has_links=bool(links),
    )
    _judge_relevance(result, plan)
    if not result.obstacle and page.kind is not PageKind.SPAM:
        result.leads = _leads(result, links, base, first, plan, _role_of_links(role, is_feed=entries is not None))
    return result


def _read(reply: Reply, plan: Plan, now: datetime | None, *, is_feed: bool) -> Reading:
    if is_feed and "json" not in reply.content_type:  # a JSON list may hold prices as well as links
        return Reading(ExtractedPage(PageKind.NAVIGATION, Article(None, "", None, None, None), None, None, [], False))
    return read_content(reply.content, reply.url, plan.hints, now)


def _judge_relevance(result: Digest, plan: Plan) -> None:
    article, has_data = result.draft.article, bool(result.quotes or result.listings)
    is_article = result.draft.kind is PageKind.ARTICLE
    fits_topic = True
    if plan.topic and is_article and not plan.keep_all:
        vector = vector_of(article.title or "", article.text)
        similarity = plan.topic.similarity(vector)
        fits_topic = plan.topic.accepts(similarity)
        result.exemplar = vector if plan.topic.is_exemplary(similarity) else None
    if has_data or not fits_topic:
        result.draft = replace(result.draft, has_farm_data=has_data, fits_topic=fits_topic)
    result.is_relevant = fits_topic and (
        has_data or (is_article and (plan.keep_all or result.draft.verdict.agricultural))
    )


def _role_of_links(role: Role, *, is_feed: bool) -> Role | None:
    if role in (Role.START, Role.ENTRY) and is_feed:
        return Role.ENTRY
    return None if role in (Role.ENTRY, Role.ATTACHMENT) else Role.PAGE


def _leads(
    result: Digest, links: list[tuple[str, str]], base: str, reply: Reply, plan: Plan, role: Role | None
) -> list[Lead]:
    is_article = result.draft.kind is PageKind.ARTICLE
    if role and plan.run:
        # A link is reported again from a better page, which may bring it forward.
        links = fresh(links, base, (plan.run, is_article and not result.is_relevant))
    followed = links if role else []
    files = list(attachments_in(links, result.draft.article.text)) if is_article else []
    encoding = "utf-8" if all(href.isascii() for href, _ in followed + files) else page_encoding(reply.content)
    leads = leads_of(followed, base, encoding, plan, role or Role.PAGE)
    return list({lead.url: lead for lead in (*leads, *leads_of(files, base, encoding, plan, Role.ATTACHMENT))}.values())


def _signature(*said: object) -> str:
    return hashlib.blake2b(repr(said).encode(), digest_size=12).hexdigest()


def _farm_prices(quotes: list[Quote], plan: Plan) -> list[Quote]:
    """Naming the price column vouches for a source's prices, but not for every table of its site: one must be known."""
    least_share = 0 if names_a_price(plan.hints.columns) else _LEAST_SHARE_OF_FARM_PRODUCTS
    products = {quote.product for quote in quotes}
    farming = sum(identify(product) is not None for product in products)
    return quotes if farming > least_share * len(products) else []


def _farm_listings(listings: list[Listing], base: str) -> list[Listing]:
    if sum(judge(each.title, "").agricultural for each in listings) <= _LEAST_SHARE_OF_FARM_PRODUCTS * len(listings):
        return []
    return [replace(listing, link=listing.link and resolve(base, listing.link)) for listing in listings]
