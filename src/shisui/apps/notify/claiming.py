"""A worker leases a whole destination, which keeps its messages in order and its rate limit true across workers."""

import uuid
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import ADMINISTRATORS
from shisui.apps.notify.carriers.parcel import Parcel, SendError
from shisui.apps.notify.carriers.table import CARRIERS
from shisui.apps.notify.models import Channel, Delivery, Destination, Fault, Message, Setup
from shisui.apps.notify.packing import pack

LEASE_SECONDS = 120
RETRY_SECONDS = (15, 60, 300, 900, 3600, 3 * 3600, 8 * 3600)
_MOST_MERGED = 100


def sendable(by: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__isnull=False, due_at__lte=by, destination__ready_at__lte=by)


def claim(kinds: Collection[str]) -> Parcel | None:
    """The most urgent thing that may be sent now to a destination of one of these kinds."""
    while pk := sendable(timezone.now()).filter(destination__kind__in=kinds).values_list("destination").first():
        if parcel := _lease(*pk):
            return parcel
    return None


@transaction.atomic
def _lease(pk: int) -> Parcel | None:
    now = timezone.now()
    free = Destination.objects.filter(pk=pk, ready_at__lte=now)
    if not free.update(holder=uuid.uuid4(), ready_at=_after(LEASE_SECONDS)):
        return None
    destination, setup = Destination.objects.get(pk=pk), Setup.load()
    waiting = list(destination.deliveries.filter(due_at__lte=now)[:_MOST_MERGED])
    if not waiting:  # another worker has just sent them
        Destination.objects.filter(pk=pk).update(holder=None, ready_at=now)
        return None
    deliveries, text, is_last_part = pack(waiting, destination.kind, CARRIERS[destination.kind].most_bytes)
    vouching = destination.channels.filter(may_be_private=True, owner__is_active=True).select_related("owner")
    may_be_private = any(ADMINISTRATORS.admits(channel.owner) for channel in vouching)
    return Parcel(destination, deliveries, text, setup, is_last_part, may_be_private)


@transaction.atomic
def settle(parcel: Parcel, error: SendError | None) -> None:
    """Record how a request went, and let go of its destination."""
    destination, now = parcel.destination, timezone.now()
    pause = max(CARRIERS[destination.kind].pause_seconds, error.pause_seconds if error else 0)
    outcome = {"failed_at": now, "fault": error.fault, "detail": error.detail} if error else {"sent_at": now}
    held = Destination.objects.filter(pk=destination.pk, holder=destination.holder)
    if not held.update(holder=None, ready_at=_after(pause), **outcome):
        return  # it was removed, or the lease ran out and another worker has it
    rows = Delivery.objects.filter(pk__in=[delivery.pk for delivery in parcel.deliveries])
    if error:
        for delivery in rows:
            _record_failure(delivery, error)
    elif parcel.is_last_part:
        rows.update(sent_at=now, due_at=None)
    else:
        rows.update(sent_characters=F("sent_characters") + len(parcel.text), failures=0, fault="", detail="")


def _record_failure(delivery: Delivery, error: SendError) -> None:
    # Someone is waiting to hear how a code or a test went, and no wait makes an address public.
    is_final = delivery.is_probe or error.fault == Fault.PRIVATE_ADDRESS or delivery.failures >= len(RETRY_SECONDS)
    delivery.due_at = None if is_final else _after(RETRY_SECONDS[delivery.failures])
    delivery.failures += 1
    delivery.fault, delivery.detail = error.fault, error.detail
    delivery.save(update_fields=["due_at", "failures", "fault", "detail"])
    if is_final and not delivery.is_probe:
        _tell_owners(delivery.destination_id, error.fault)


def _tell_owners(destination: int, fault: Fault) -> None:
    notices = [
        Message(
            recipient_id=channel.owner_id,
            key=f"channel-failed:{channel.pk}:{timezone.localdate()}",
            title=_("Messages could not be sent to “%(name)s”") % {"name": channel.name},
            body=str(fault.label),
            path=reverse("channels"),
        )
        for channel in Channel.objects.filter(destination=destination, is_confirmed=True)
    ]
    Message.objects.bulk_create(notices, ignore_conflicts=True)


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
