"""The desk's link, and whether a person is told of briefings."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.briefings.models import READERS, Schedule


def desk_items(person: User) -> Iterator[Item]:
    if READERS.admits(person):
        yield Item(_("Briefings"), None, reverse("briefings"), _("Articles"))


def export(person: User) -> list[str]:
    return list(Schedule.objects.filter(recipients=person).values_list("span", flat=True))


def erase(person: User) -> None:
    for schedule in Schedule.objects.filter(recipients=person):
        schedule.recipients.remove(person)
