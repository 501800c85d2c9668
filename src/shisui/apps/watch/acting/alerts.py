"""What people are told of events. Each message is queued in the transaction of its cause."""

from django.db.models import Q, QuerySet
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.access import ADMINISTRATORS, INSPECTORS
from shisui.apps.accounts.models import User
from shisui.apps.market.models import Listing
from shisui.apps.notify.outbox import Priority, send
from shisui.apps.watch.acting.topics import ALERT_TOPIC, SUPPLIER_TOPIC
from shisui.apps.watch.models import Event, Match

MOST_LINES = 10
_MATCHED = _("A report names a seller or product in our market: {title}")
_NAMESAKES = _("Products of the same name are on sale: {title}")
_NAME_ONLY = _("Only the product's name matches ({names}), which does not show that any seller here is at fault.")
_ASSIGNED = _("An event was assigned to you: {title}")
_RELEASED = _("A released warning concerns your products: {title}")


def tell_of_matches(event: Event, new: QuerySet[Match]) -> None:
    """One message for all that are new, so that a maker with fifty listings does not send fifty."""
    matches = list(new.select_related("accused", "organisation", "listing__live")[:MOST_LINES])
    if not matches or event.state == Event.State.DISMISSED:
        return
    lines = [format_lazy("{}：{}（{}）", each, Match.Basis(each.basis).label, each.accused) for each in matches]
    send(
        _inspectors(),
        key=f"event:{event.pk}:listing:{matches[0].listing_id}:firm:{matches[0].organisation_id}",
        topic=ALERT_TOPIC,
        title=format_lazy(_MATCHED, title=event.title),
        body=format_lazy("{}\n" * len(lines), *lines),
        path=event.get_absolute_url(),
        priority=Priority.ALARM,
    )


def tell_of_namesakes(event: Event, products: list[str]) -> None:
    if event.state == Event.State.NEW:
        send(
            _inspectors(),
            key=f"event:{event.pk}:namesakes",
            topic=ALERT_TOPIC,
            title=format_lazy(_NAMESAKES, title=event.title),
            body=format_lazy(_NAME_ONLY, names="、".join(products[:MOST_LINES])),
            path=event.get_absolute_url(),
        )


def tell_assignee(event: Event, assignee: User) -> None:
    send(
        [assignee],
        key=f"event:{event.pk}:assigned:{event.revision}",
        topic=ALERT_TOPIC,
        title=format_lazy(_ASSIGNED, title=event.title),
        path=event.get_absolute_url(),
    )


def tell_suppliers(event: Event, matches: QuerySet[Match]) -> None:
    listings = Listing.objects.filter(pk__in=matches.values("listing"))
    members = Q(organisation__in=matches.values("organisation")) | Q(organisation__in=listings.values("organisation"))
    send(
        User.objects.filter(members | Q(pk__in=listings.filter(organisation=None).values("owner"))),
        key=f"event:{event.pk}:released",
        topic=SUPPLIER_TOPIC,
        title=format_lazy(_RELEASED, title=event.public_title),
        path=event.get_public_url(),
    )


def _inspectors() -> list[User]:
    """Or the administrators, in a centre that has no inspector yet."""
    active = User.objects.filter(is_active=True)
    return list(active.filter(role__in=INSPECTORS.roles) or active.filter(role__in=ADMINISTRATORS.roles))
