"""The one rule of who sees which event: supervisors all of them, and anyone else the released wording."""

from django.db.models import Q, QuerySet

from shisui.apps.accounts.models import User
from shisui.apps.market.visibility import listings_run_by
from shisui.apps.watch.models import Event, Match


def released_events() -> QuerySet[Event]:
    return Event.objects.filter(state=Event.State.RELEASED).order_by("-released_at")


def released_about(supplier: User) -> QuerySet[Event]:
    """Only by names that were known at the release: a later report is unverified, so its tie to a firm is internal."""
    own = Q(listing__in=listings_run_by(supplier))
    if supplier.organisation_id:
        own |= Q(organisation=supplier.organisation_id)
    return released_events().filter(
        pk__in=Match.objects.filter(own, accused__is_released=True).values("accused__event")
    )
