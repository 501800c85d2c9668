from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.sensors.visibility import KEEPERS


def items(person: User) -> Iterator[Item]:
    if KEEPERS.admits(person):
        group = _("Farm monitoring")
        yield Item(_("Live values"), None, reverse("sensors"), group)
        yield Item(_("Alarm settings"), None, reverse("sensor-rules"), group)
        yield Item(_("Upload readings"), None, reverse("sensor-upload"), group)
        yield Item(_("Sites and collection points"), None, reverse("sensor-setup"), group)
