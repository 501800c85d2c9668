"""What is held here about a person."""

from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.subscriptions.models import Sent, subscriptions_of


def desk_items(person: User) -> list[Item]:
    return [Item(_("My subscriptions"), None, reverse("subscriptions"), _("My reading"))]


def export(person: User) -> dict[str, object]:
    return {
        "subscriptions": list(
            subscriptions_of(person).values("name", "kind", "terms", "rhythm", "channels", "is_paused", "since")
        ),
        "sent": list(Sent.objects.filter(person=person).values("at", "documents")),
    }


def erase(person: User) -> None:
    """What a channel was sent goes with its destination, unless other people use that too."""
    subscriptions_of(person).all().delete()
    Sent.objects.filter(person=person).delete()
