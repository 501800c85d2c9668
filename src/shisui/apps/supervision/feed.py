import re
from dataclasses import dataclass
from datetime import datetime

from django.contrib.syndication.views import Feed
from django.urls import reverse_lazy
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.utils.module_loading import import_string
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from shisui.apps.branding.current import branding
from shisui.apps.supervision import beside
from shisui.apps.supervision.notices import standing

ENTRIES = 30
SUMMARY_CHARACTERS = 1000
# Text pasted from Word carries some of these, and a single one would break the whole feed.
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Entry:
    path: str
    kind: str
    title: str
    body: str
    published_at: datetime
    updated_at: datetime
    issuer: str = ""


class NoticeFeed(Feed):  # type: ignore[type-arg]
    feed_type = Atom1Feed
    link = reverse_lazy("notices")

    def title(self) -> str:
        return f"{_('Notices and regulations')} · {branding().site_name}"

    def items(self) -> list[Entry]:
        entries = [
            Entry(n.get_absolute_url(), n.kind, n.title, n.body, n.published_at, n.updated_at, n.issuer)
            for n in standing()[:ENTRIES]
        ]
        entries += [entry for source in beside.feed_sources for entry in import_string(source)(ENTRIES)]
        return sorted(entries, key=lambda entry: entry.published_at, reverse=True)[:ENTRIES]

    def item_link(self, item: Entry) -> str:
        return item.path

    def item_title(self, item: Entry) -> str:
        return NOT_XML.sub(" ", item.title)  # plain text in Atom, which the default would escape twice

    def item_description(self, item: Entry) -> str:
        return linebreaks(Truncator(NOT_XML.sub(" ", item.body)).chars(SUMMARY_CHARACTERS), autoescape=True)

    def item_author_name(self, item: Entry) -> str:
        return NOT_XML.sub(" ", item.issuer) or branding().site_name

    def item_categories(self, item: Entry) -> list[str]:
        return [item.kind]

    def item_pubdate(self, item: Entry) -> datetime:
        return item.published_at

    def item_updateddate(self, item: Entry) -> datetime:
        return item.updated_at
