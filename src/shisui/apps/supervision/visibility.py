"""Who sees a complaint: its author, and inspectors with no stake in it. Nothing of it ever reaches the seller."""

from django.db.models import F, Q, QuerySet, Value

from shisui.apps.accounts.access import INSPECTORS
from shisui.apps.accounts.models import Organisation, User
from shisui.apps.market.models import Listing
from shisui.apps.supervision.models import Complaint
from shisui.engine.extract.records.listing import Side


def complaints_of(person: User) -> QuerySet[Complaint]:
    return Complaint.objects.filter(farmer=person)


def cases_for(person: User) -> QuerySet[Complaint]:
    if not INSPECTORS.admits(person):
        return Complaint.objects.none()
    stake = Q(farmer=person) | Q(listing__owner=person)
    if person.organisation:
        stake |= Q(organisation=person.organisation) | Q(seller__icontains=person.organisation.name)
    return Complaint.objects.exclude(stake)


def inspectors_of(complaint: Complaint) -> QuerySet[User]:
    """Those for whom `cases_for` holds this one."""
    owners = Listing.objects.filter(pk__in=[complaint.listing_id]).values("owner")
    named = Organisation.objects.annotate(seller=Value(complaint.seller)).filter(
        Q(seller__icontains=F("name")) | Q(pk__in=[complaint.organisation_id])
    )
    return _inspectors().exclude(Q(pk__in=owners) | Q(organisation__in=named))


def awaits_an_inspector() -> Q:
    """New cases, and those whose inspector has since left or joined the seller, which would stay open for ever."""
    theirs = Q(organisation=F("inspector__organisation")) | Q(seller__icontains=F("inspector__organisation__name"))
    left = ~Q(inspector__in=_inspectors())
    return Q(state=Complaint.State.FILED) | (Q(state=Complaint.State.TAKEN) & (left | theirs))


def _inspectors() -> QuerySet[User]:
    return User.objects.filter(role__in=INSPECTORS.roles, is_active=True)


def offered_products() -> QuerySet[Listing]:
    """Whatever was ever on sale here, since a fault may show long after a product is withdrawn."""
    return Listing.objects.filter(side=Side.SUPPLY, live__isnull=False).select_related("live", "organisation", "owner")
