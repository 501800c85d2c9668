import re
from datetime import datetime

from django.contrib.syndication.views import Feed
from django.db.models import QuerySet
from django.urls import reverse_lazy
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from shisui.apps.supervision.models import Notice
from shisui.apps.supervision.notices import standing

ENTRIES = 30
SUMMARY_CHARACTERS = 1000
# Text pasted from Word carries some of these, and a single one would break the whole feed.
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class NoticeFeed(Feed):  # type: ignore[type-arg]
    feed_type = Atom1Feed
    title = _("Notices and regulations")
    link = reverse_lazy("notices")

    def items(self) -> QuerySet[Notice]:
        return standing()[:ENTRIES]

    def item_title(self, item: Notice) -> str:
        return NOT_XML.sub(" ", item.title)  # plain text in Atom, which the default would escape twice

    def item_description(self, item: Notice) -> str:
        return linebreaks(Truncator(NOT_XML.sub(" ", item.body)).chars(SUMMARY_CHARACTERS), autoescape=True)

    def item_author_name(self, item: Notice) -> str:
        return NOT_XML.sub(" ", item.issuer) or str(_("Shisui"))

    def item_categories(self, item: Notice) -> list[str]:
        return [item.kind]

    def item_pubdate(self, item: Notice) -> datetime:
        return item.published_at

    def item_updateddate(self, item: Notice) -> datetime:
        return item.updated_at
