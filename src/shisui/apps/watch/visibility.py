"""The one rule of who sees which event: supervisors all of them, and anyone else the released wording."""

from django.db.models import QuerySet

from shisui.apps.watch.models import Event


def released_events() -> QuerySet[Event]:
    return Event.objects.filter(state=Event.State.RELEASED).order_by("-released_at")
