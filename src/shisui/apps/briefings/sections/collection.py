"""Collection statistics, as counted when the briefing was made. Internal sources are neither named nor counted."""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.briefings.content import Block, Heading, Paragraph, Table, Text, web_link
from shisui.apps.briefings.models import Briefing
from shisui.apps.catalog.classes import class_names
from shisui.apps.sources.models import Source, Visibility
from shisui.engine.lexicon.classes import Commodity

MAX_SOURCES = 15


def section(briefing: Briefing) -> Iterator[Block]:
    yield Heading(_("Collection statistics"))
    sources = Source.objects.exclude(visibility=Visibility.INTERNAL).only("name", "url")
    counts = {source: briefing.counts[str(source.pk)] for source in sources if str(source.pk) in briefing.counts}
    figures = {source: _figures(counted) for source, counted in counts.items() if any(_figures(counted))}
    if not figures:
        yield Paragraph(_("Nothing was collected for this period."))
        return
    ranked = sorted(figures, key=figures.__getitem__, reverse=True)
    rows = [_row(_source(each), [figures[each]]) for each in ranked[:MAX_SOURCES]]
    if rest := ranked[MAX_SOURCES:]:
        rows.append(_row(Text(_("%(count)s other sources") % {"count": len(rest)}), [figures[each] for each in rest]))
    rows.append(_row(Text(_("All sources together")), list(figures.values())))
    yield Table([_("Source"), _("Public articles"), _("Public prices"), _("Pages fetched")], rows)
    yield from _classes([counted["articles"] for counted in counts.values()])
    note = _("Counted when the briefing was made, by publication date or else collection date. Reposts count once.")
    yield Paragraph(note, "note")


def _figures(counted: dict[str, Any]) -> tuple[int, int, int]:
    return sum(counted["articles"].values()), counted["prices"], counted["pages"]


def _source(source: Source) -> Text:
    """Only its site: the rest of a source's address may hold a key or a password."""
    parts = urlsplit(source.url)
    host = parts.netloc.rpartition("@")[2]
    return Text(source.name or host, web_link(f"{parts.scheme}://{host}/"))


def _row(name: Text, figures: list[tuple[int, int, int]]) -> list[Text]:
    return [name, *(Text(f"{sum(column):,}") for column in zip(*figures, strict=True))]


def _classes(of_sources: list[dict[str, int]]) -> Iterator[Table]:
    names, totals = class_names(), Counter[str]()
    for of_source in of_sources:
        for commodity, count in of_source.items():
            totals[commodity if commodity in names else Commodity.OTHER.value] += count
    rows = [
        [Text(str(names[each]), reverse("class", args=[each])), Text(f"{count:,}")]
        for each, count in totals.most_common()
    ]
    if rows:
        yield Table([_("Class"), _("Public articles")], rows)
