"""What a message says."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from shisui.apps.branding.current import public_link
from shisui.apps.catalog.models import Document
from shisui.apps.prices.models import Price
from shisui.apps.prices.templatetags.prices import money
from shisui.apps.subscriptions.models import Kind, Subscription
from shisui.apps.subscriptions.thresholds import Threshold

MAX_LINES = 20  # shared among a message's subscriptions, though each gets one
MAX_LINES_EACH = 10
_LINE_CHARACTERS = 60


class Section(NamedTuple):
    subscription: Subscription
    ids: list[int]  # of documents or prices, newest first


class Line(NamedTuple):
    text: str
    path: Callable[[], str]  # worked out only if the message has links


def title_of(sections: Sequence[Section]) -> str:
    count = sum(len(section.ids) for section in sections)
    if len(sections) > 1:
        return _("%(count)s new items in your subscriptions") % {"count": count}
    values = {"name": sections[0].subscription.name, "count": count}
    if sections[0].subscription.kind == Kind.PRICE:
        return _("Price alert: %(name)s") % values
    return ngettext("%(name)s: %(count)s new article", "%(name)s: %(count)s new articles", count) % values


def body_of(sections: Sequence[Section], *, with_links: bool) -> str:
    """Links are for readers outside the site."""
    most = max(min(MAX_LINES // len(sections), MAX_LINES_EACH), 1)
    shown = [pk for each in sections if each.subscription.kind == Kind.SEARCH for pk in each.ids[:most]]
    documents = Document.objects.only("title", "text", "key").in_bulk(shown)
    parts = []
    for subscription, ids in sections:
        if subscription.kind == Kind.PRICE:
            lines = _prices(Threshold(**subscription.terms), ids[:most])
        else:
            lines = [Line(str(documents[pk]), documents[pk].get_absolute_url) for pk in ids[:most]]
        if len(ids) > most:
            lines.append(Line(_("and %(count)s more") % {"count": len(ids) - most}, subscription.page))
        heading = [f"【{subscription.name}】"] if len(sections) > 1 else []
        parts.append("\n".join([*heading, *(_written(line, with_links) for line in lines)]))
    return "\n\n".join(parts)


def _prices(threshold: Threshold, ids: list[int]) -> list[Line]:
    return [
        Line(
            f"{money(threshold.figure(price.series, price.value))} {threshold.unit} {price.date} {price.series}",
            price.series.get_absolute_url,
        )
        for price in Price.objects.filter(pk__in=ids).select_related("series").order_by("-date", "pk")
    ]


def _written(line: Line, with_links: bool) -> str:
    text = " ".join(line.text.split())
    text = text if len(text) <= _LINE_CHARACTERS else Truncator(text).chars(_LINE_CHARACTERS)
    return f"· {text}\n{public_link(line.path()) if with_links else ''}".strip()
