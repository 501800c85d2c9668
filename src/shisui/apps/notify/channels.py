from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.notify.models import Channel, Delivery, Destination
from shisui.apps.notify.probing import send_code
from shisui.apps.notify.tasks import wake_on_commit
from shisui.engine.errors import InputError

MOST_CHANNELS = 10


@transaction.atomic
def add_channel(
    owner: User,
    kind: str,
    address: str,
    *,
    name: str,
    topics: list[str],
    secret: str = "",
    may_be_private: bool = False,
) -> Channel:
    """A mailbox or a phone is sent a code, and nothing else until that is typed in."""
    own = Channel.objects.filter(owner=owner)
    if own.count() >= MOST_CHANNELS:
        raise InputError(_("You can have %(most)d channels at most. Remove one first.") % {"most": MOST_CHANNELS})
    destination, _is_new = Destination.objects.get_or_create(kind=kind, address=address, secret=secret)
    if own.filter(destination=destination).exists():
        raise InputError(_("You have already added that address."))
    channel = Channel.objects.create(
        owner=owner,
        destination=destination,
        name=name,
        topics=topics,
        may_be_private=may_be_private,
        is_confirmed=not destination.is_personal,
    )
    if destination.is_personal:
        send_code(channel)
    return channel


def forget_destination(instance: Channel, **_signal: Any) -> None:
    """An address and its secret go with the last channel that names them, also when an account is removed."""
    Destination.objects.filter(pk=instance.destination_id, channels=None).delete()


def failing() -> QuerySet[Delivery]:
    """Those given up on, and those that will be tried again. A code or test cannot be, so it is listed for a day."""
    old_probe = Q(topic="", created_at__lt=timezone.now() - timedelta(days=1))
    return Delivery.objects.filter(sent_at=None).exclude(Q(fault="") | old_probe)


def retry(deliveries: QuerySet[Delivery]) -> int:
    count = deliveries.exclude(topic="").update(due_at=timezone.now(), failures=0, fault="", detail="")
    wake_on_commit()
    return count
