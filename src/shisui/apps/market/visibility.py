"""The one rule of who sees a listing: for pages, search, matches, photos and the API."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from shisui.apps.accounts.access import SUPERVISORS, Person
from shisui.apps.accounts.models import Organisation, User
from shisui.apps.market.models import POSTERS, Listing
from shisui.apps.sources.subqueries import ids_where


def public_listings(*conditions: Q) -> QuerySet[Listing]:
    """SQLite tries conditions in their order, so those that rule out most rows are best given here."""
    return Listing.objects.filter(*conditions, _is_public())


def listings_for(person: Person) -> QuerySet[Listing]:
    """What is public and what the person runs. Supervisors see everything."""
    if SUPERVISORS.admits(person):
        return Listing.objects.all()
    return Listing.objects.filter(_is_public() | _is_run_by(person)) if isinstance(person, User) else public_listings()


def listings_run_by(user: User) -> QuerySet[Listing]:
    return Listing.objects.filter(_is_run_by(user))


def sees_every_version(person: Person, listing: Listing) -> bool:
    return SUPERVISORS.admits(person) or listing.is_run_by(person)


def _is_public() -> Q:
    # Few people and firms are barred, so two short lists cost less than two joins for each listing.
    return (
        Q(live__isnull=False, withdrawn=False, suspended=False)
        & (Q(expires_on=None) | Q(expires_on__gte=timezone.localdate()))
        & ~Q(organisation__in=ids_where(Organisation, "suspended", True))
        & ~Q(owner__in=ids_where(User, "is_active", False))
    )


def _is_run_by(user: User) -> Q:
    """`Listing.is_run_by`, as a query."""
    own = Q(owner=user, organisation=None)
    sides = [side for side, posters in POSTERS.items() if posters.admits(user)]
    return own | Q(organisation=user.organisation_id, side__in=sides) if user.organisation_id else own
