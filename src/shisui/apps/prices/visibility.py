"""The one rule of who sees which price."""

from django.db.models import Q, QuerySet

from shisui.apps.accounts.access import Person
from shisui.apps.catalog.models import Document, Status
from shisui.apps.catalog.visibility import sees_everything
from shisui.apps.prices.models import HeldPrice, Price, Series, State
from shisui.apps.sources.models import Visibility
from shisui.apps.sources.subqueries import sources_that_are

_UNDECIDED = (State.COLLECTED, State.ENTERED)


def series_for(person: Person | None) -> QuerySet[Series]:
    """The series that have a price to show. With no person, the public ones."""
    allowed = Q(source__in=sources_that_are(Visibility.PUBLISHED)) | Q(
        source__in=sources_that_are(Visibility.REVIEW), accepted_only=True
    )
    if person and sees_everything(person):
        allowed |= Q(source__in=sources_that_are(Visibility.INTERNAL))
    return Series.objects.filter(allowed, latest_date__isnull=False)


def shown_prices() -> QuerySet[Price]:
    """What shows to whoever may see its series."""
    unchecked = Q(state__in=_UNDECIDED) & ~Q(series__source__in=sources_that_are(Visibility.REVIEW))
    return Price.objects.filter(Q(state=State.ACCEPTED) | unchecked).exclude(document__in=dropped_documents())


def undecided_prices() -> QuerySet[Price]:
    return Price.objects.filter(state__in=_UNDECIDED).exclude(document__in=dropped_documents())


def unreviewed_series() -> QuerySet[Series]:
    """Those with sound prices that wait only because their source is held for review."""
    return Series.objects.filter(source__in=sources_that_are(Visibility.REVIEW), unreviewed__gt=0)


def doubtful_prices() -> QuerySet[HeldPrice]:
    return HeldPrice.objects.filter(state=State.COLLECTED).exclude(document__in=dropped_documents())


def dropped_documents() -> QuerySet[Document]:
    return Document.objects.filter(status=Status.REJECTED)
