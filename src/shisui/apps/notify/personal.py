"""What is held here about a person."""

from shisui.apps.accounts.models import User
from shisui.apps.notify.models import Channel, Delivery, Destination, Probe


def export(person: User) -> dict[str, object]:
    channels = [
        {"name": each.name, "kind": each.destination.kind, "to": str(each.destination), "topics": each.topics}
        for each in person.channels.select_related("destination")
    ]
    return {"inbox": list(person.inbox.values("title", "body", "path", "created_at", "read_at")), "channels": channels}


def erase(person: User) -> None:
    person.inbox.all().delete()
    person.channels.all().delete()
    _hand_over_shared(person)
    Delivery.objects.filter(recipient=person).delete()
    Destination.objects.filter(channels=None, deliveries=None).delete()  # phones that were only sent a code
    Probe.objects.filter(person=person).update(person=None)


def _hand_over_shared(person: User) -> None:
    """A message to a shared robot is filed under only one of those it is for, so it passes to another of them."""
    for delivery in Delivery.objects.filter(recipient=person, sent_at=None):
        sharing = Channel.objects.filter(destination=delivery.destination_id, is_confirmed=True)
        told = sharing.filter(owner__inbox__key=delivery.key)
        if heir := next((channel.owner_id for channel in told if delivery.topic in channel.topics), None):
            Delivery.objects.filter(pk=delivery.pk).update(recipient=heir)
