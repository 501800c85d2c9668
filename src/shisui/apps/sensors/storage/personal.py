from shisui.apps.accounts.models import User
from shisui.apps.sensors.models import Correction


def export(person: User) -> list[object]:
    return list(Correction.objects.filter(person=person).values("channel", "kind", "at", "reason"))


def erase(person: User) -> None:
    """A correction is the farm's record, so it stays, without the person or their words."""
    Correction.objects.filter(person=person).update(person=None, reason="")
