"""The main policy and news, by class."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from shisui.apps.briefings.choosing import POLICY, sites_carrying
from shisui.apps.briefings.content import Block, Entry, Heading, Paragraph, Text, web_link
from shisui.apps.briefings.models import Briefing
from shisui.apps.catalog.classes import class_names
from shisui.apps.catalog.models import Document
from shisui.apps.search.loading import documents_numbered
from shisui.engine.lexicon.classes import Commodity

SHOWN_A_CLASS = 4
_SUMMARY_CHARACTERS = 90


def section(briefing: Briefing) -> Iterator[Block]:
    articles: dict[int, Document] = {}
    for document in documents_numbered(briefing.articles, public_only=True):
        articles.setdefault(document.cluster or document.pk, document)  # two may since have been found to be copies
    sites = sites_carrying([each.cluster for each in articles.values() if each.cluster])
    yield Heading(_("Main policy"))
    policy = [each for each in articles.values() if each.resource == POLICY]
    yield from _by_class(policy, sites) if policy else [Paragraph(_("No policy of this period was collected."))]
    yield Heading(_("Main news"))
    news = [each for each in articles.values() if each.resource != POLICY]
    yield from _by_class(news, sites) if news else [Paragraph(_("No news of this period was collected."))]
    if articles:
        order = _("Pinned articles come first, then those on the most sites, then those of official sources.")
        yield Paragraph(order, "note")


def _by_class(documents: list[Document], sites: dict[int, int]) -> Iterator[Block]:
    names, groups = class_names(), defaultdict(list)
    for document in documents:
        groups[document.commodity if document.commodity in names else Commodity.OTHER.value].append(document)
    for commodity in filter(groups.__contains__, names):
        yield Heading(str(names[commodity]), 2)
        yield from (_entry(each, sites.get(each.cluster or 0, 1)) for each in groups[commodity][:SHOWN_A_CLASS])


def _entry(document: Document, sites: int) -> Entry:
    original = "" if document.link_is_dead else web_link(document.url)
    facts = [Text(str(document.source), original), Text(str(timezone.localdate(document.listed_at)))]
    if document.number:
        facts.append(Text(document.number))
    if sites > 1:
        facts.append(Text(_("Carried by %(count)s sources") % {"count": sites}))
    summary = Truncator(" ".join(document.teaser.split())).chars(_SUMMARY_CHARACTERS)
    return Entry(Text(str(document), document.get_absolute_url()), facts, summary)
