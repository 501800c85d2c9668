"""What awaits a person here, and what is held about them."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.sensors.alarms.state import alarms_for, awaiting
from shisui.apps.sensors.visibility import KEEPERS


def desk_items(person: User) -> Iterator[Item]:
    if KEEPERS.admits(person):
        yield Item(_("Alarms to acknowledge"), awaiting(alarms_for(person)).count(), reverse("sensor-alarms"))


def export(person: User) -> dict[str, object]:
    return {
        "acknowledged": list(person.acknowledged_alarms.values("id", "acknowledged_at", "note")),
        "told_first": list(person.first_on_rosters.values_list("site__name", flat=True)),
        "told_further": list(person.further_on_rosters.values_list("site__name", flat=True)),
    }


def erase(person: User) -> None:
    """An alarm is the farm's record, so it stays acknowledged, without the person or their words."""
    person.acknowledged_alarms.update(acknowledged_by=None, note="")
    person.first_on_rosters.clear()
    person.further_on_rosters.clear()
