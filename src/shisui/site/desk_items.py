"""The desk's entries for those who look after documents, prices and sources."""

from collections.abc import Iterator

from django.db.models import Sum
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.access import ADMINISTRATORS, EDITORS, REPORTERS
from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.sources.models import Episode

_DOCUMENTS, _PRICES, _COLLECTING = _("Articles"), _("Prices"), _("Collection")
_TOOLS = (
    (ADMINISTRATORS, _COLLECTING, _("Sources"), "sources"),
    (ADMINISTRATORS, _COLLECTING, _("Add a source"), "source-add"),
    (ADMINISTRATORS, _COLLECTING, _("Outside services"), "services"),
    (ADMINISTRATORS, _("Administration"), _("Name, logo and filing"), "branding"),
    (EDITORS, _DOCUMENTS, _("Write an article"), "document-write"),
    (EDITORS, _DOCUMENTS, _("Lexicon"), "lexicon"),
    (EDITORS, _DOCUMENTS, _("Train the classifier"), "training"),
    (EDITORS, _DOCUMENTS, _("Search report"), "search-report"),
    (REPORTERS, _PRICES, _("Report prices"), "prices-report"),
    (EDITORS, _PRICES, _("Import prices"), "prices-upload"),
)


def items(person: User) -> Iterator[Item]:
    if EDITORS.admits(person):
        yield from _queues()
    if ADMINISTRATORS.admits(person):
        yield Item(_("Sources in trouble"), Episode.objects.filter(source__paused=False).count(), reverse("sources"))
    for audience, group, label, route in _TOOLS:
        if audience.admits(person):
            yield Item(label, None, reverse(route), group)


def _queues() -> Iterator[Item]:
    # Imported here, since every command loads this module as it starts.
    from shisui.apps.catalog.labelling import unsure_documents
    from shisui.apps.catalog.visibility import held_documents
    from shisui.apps.prices.visibility import doubtful_prices, unreviewed_series

    unreviewed = unreviewed_series().aggregate(count=Sum("unreviewed"))["count"] or 0
    yield Item(_("Articles to review"), held_documents().count(), reverse("review"))
    yield Item(_("Labels to check"), unsure_documents().count(), reverse("review-labels"))
    yield Item(_("Prices to review"), doubtful_prices().count() + unreviewed, reverse("prices-review"))
