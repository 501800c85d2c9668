"""What becomes of stored readings, and of the channel they were in, when a binding changes."""

from collections.abc import Iterable

from shisui.apps.accounts.models import User
from shisui.apps.sensors.mapping.bindings import Change
from shisui.apps.sensors.models import Vacated
from shisui.apps.sensors.storage.correcting import rebound
from shisui.apps.sensors.storage.queries import span


def follow(changes: Iterable[Change], person: User, *, with_stored: bool) -> None:
    """Call it outside a transaction."""
    for change in changes:
        if with_stored and span(change.old_channel_id):
            rebound(change.binding, change.old_channel_id, person)
        if change.had_made_it and change.binding.channel_id != change.old_channel_id:
            Vacated.objects.get_or_create(channel_id=change.old_channel_id)
    drop_vacated()


def drop_vacated() -> None:
    for vacated in Vacated.objects.select_related("channel"):
        channel = vacated.channel
        if channel.corrections.filter(due_at__isnull=False).exists():
            continue
        is_wanted = channel.bindings.exists() or channel.rules.exists() or span(channel.pk)
        (vacated if is_wanted else channel).delete()
