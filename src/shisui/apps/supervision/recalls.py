"""Tells people of a suspension or its end. Each batch is saved with the place reached, so a crash loses nobody."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from shisui.apps.accounts.models import User
from shisui.apps.market.models import Listing
from shisui.apps.notify.outbox import Priority, send
from shisui.apps.supervision.apps import RECALL_TOPIC
from shisui.apps.supervision.models import Complaint, Suspension
from shisui.apps.supervision.tasks import wake_on_commit
from shisui.apps.supervision.visibility import offered_products
from shisui.apps.trade.enquiries import enquirers

PEOPLE_A_BATCH = 200
_WARNING = _("Recall warning: {subject} has been suspended")
_WHAT_TO_DO = _("What to do: {advice}\nReason: {reason}")
_TO_SELLER = _("An inspector has suspended {subject}")
_LIFTED = _("The suspension of {subject} has been lifted")


def announce(suspension: Suspension) -> None:
    """In the act's own transaction: the seller and the first batch. The worker does the rest."""
    if suspension.lifted_at:
        _send(suspension, _sellers(suspension), "lifted", _LIFTED, suspension.lifting_reason)
    else:
        _send(suspension, _sellers(suspension), "seller", _TO_SELLER, suspension.reason, Priority.ALARM)
    if _tell_a_batch(suspension.pk):
        wake_on_commit()


def tell_the_rest() -> None:
    for pk in list(Suspension.objects.filter(told_up_to__isnull=False).values_list("pk", flat=True)):
        while _tell_a_batch(pk):
            pass


def buyers(suspension: Suspension) -> QuerySet[User]:
    """Those who enquired, rated or complained, and so may have the product."""
    listings: QuerySet[Listing] = offered_products().filter(
        Q(pk=suspension.listing_id) if suspension.listing_id else Q(organisation=suspension.organisation_id)
    )
    complainants = Complaint.objects.filter(listing__in=listings).values("farmer")
    return User.objects.filter(Q(pk__in=enquirers(listings)) | Q(pk__in=complainants))


@transaction.atomic
def _tell_a_batch(pk: int) -> bool:
    """Whether there may be more to tell."""
    suspension = Suspension.objects.get(pk=pk)
    if suspension.told_up_to is None:
        return False
    people = list(buyers(suspension).filter(pk__gt=suspension.told_up_to).order_by("pk")[:PEOPLE_A_BATCH])
    if suspension.lifted_at:
        _send(suspension, people, "lifted", _LIFTED, suspension.lifting_reason)
    else:
        body = format_lazy(_WHAT_TO_DO, advice=suspension.advice, reason=suspension.reason)
        _send(suspension, people, "warning", _WARNING, body, Priority.ALARM)
    suspension.told_up_to = people[-1].pk if len(people) == PEOPLE_A_BATCH else None
    suspension.save(update_fields=["told_up_to"])
    return suspension.told_up_to is not None


def _sellers(suspension: Suspension) -> list[User]:
    if suspension.organisation:
        return list(suspension.organisation.members.all())
    return [suspension.listing.owner] if suspension.listing else []


def _send(
    suspension: Suspension,
    people: list[User],
    occasion: str,
    title: StrOrPromise,
    body: StrOrPromise,
    priority: Priority = Priority.NORMAL,
) -> None:
    send(
        people,
        key=f"suspension:{suspension.pk}:{occasion}",
        topic=RECALL_TOPIC,
        title=format_lazy(title, subject=str(suspension)),
        body=body,
        path=suspension.get_absolute_url(),
        priority=priority,
    )
