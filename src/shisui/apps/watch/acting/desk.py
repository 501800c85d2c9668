from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import SUPERVISORS, SUPPLIERS
from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.watch.acting.finding import awaiting_someone, in_hands_of
from shisui.apps.watch.visibility import released_about


def desk_items(person: User) -> Iterator[Item]:
    if SUPERVISORS.admits(person):
        for label, events, show in (
            (_("Events awaiting someone"), awaiting_someone(), "waiting"),
            (_("My open events"), in_hands_of(person), "mine"),
        ):
            yield Item(label, events.count(), reverse("watch-events", query={"show": show}))
        yield Item(_("Opinion watch"), None, reverse("watch"), _("Supervision"))
    if SUPPLIERS.admits(person) and (count := released_about(person).count()):
        yield Item(_("Warnings about my products"), count, reverse("warnings", query={"ours": 1}))
