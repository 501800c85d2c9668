"""Private threads. Only the two sides can read one: no role opens it."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, Q, QuerySet, Sum, When
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shisui.apps.accounts.access import FARMERS, SUPPLIERS, Audience, Person
from shisui.apps.accounts.models import User
from shisui.apps.market.models import TRADERS, Listing
from shisui.apps.market.visibility import listings_run_by, public_listings
from shisui.apps.notify.outbox import send
from shisui.apps.trade.models import MAX_MESSAGE_CHARACTERS, Thread
from shisui.apps.trade.texts import checked_text
from shisui.engine.errors import InputError
from shisui.engine.extract.records.listing import Side

TOPIC = "threads"
_ENQUIRERS: dict[str, Audience] = {Side.SUPPLY: FARMERS, Side.DEMAND: SUPPLIERS}
_DOUBLE_TAP = timedelta(seconds=30)


def threads_of(person: User) -> QuerySet[Thread]:
    return Thread.objects.filter(Q(enquirer=person) | Q(listing__in=listings_run_by(person)))


def unread_by(person: User) -> Case:
    """For each of their threads, how many messages their side has not read."""
    return Case(When(enquirer=person, then="unread_by_enquirer"), default="unread_by_advertiser")


def unread_count(person: User) -> int:
    return int(threads_of(person).aggregate(unread=Sum(unread_by(person), default=0))["unread"])


def may_enquire(person: Person, listing: Listing) -> bool:
    return _ENQUIRERS[listing.side].admits(person) and not listing.is_run_by(person)


@transaction.atomic
def enquire(person: User, listing: Listing, text: str) -> Thread:
    """Start the person's thread about a listing, or add to it."""
    if not may_enquire(person, listing):
        raise PermissionDenied
    if not public_listings().filter(pk=listing.pk).exists():
        raise InputError(_("This listing takes no new enquiries."))
    if person.organisation and person.organisation.suspended:
        raise InputError(_("Your organisation is suspended, so it cannot make new enquiries."))
    thread = Thread.objects.get_or_create(listing=listing, enquirer=person)[0]
    write(person, thread, text)
    return thread


@transaction.atomic
def write(sender: User, thread: Thread, text: str) -> None:
    """A thread outlives its listing's suspension, since that is when returns and refunds must be settled."""
    if not threads_of(sender).filter(pk=thread.pk).exists():
        raise PermissionDenied
    if obstacle := why_closed(sender, thread):
        raise InputError(obstacle)
    text = checked_text(text, MAX_MESSAGE_CHARACTERS)
    thread.refresh_from_db()
    last = thread.messages.first()
    if last and (last.sender_id, last.text) == (sender.pk, text) and timezone.now() - last.sent_at < _DOUBLE_TAP:
        return
    from_enquirer = sender.pk == thread.enquirer_id
    message = thread.messages.create(sender=sender, from_enquirer=from_enquirer, text=text)
    counter = _unread_field(of_enquirer=not from_enquirer)
    waiting = getattr(thread, counter)
    setattr(thread, counter, waiting + 1)
    thread.last_message_at = message.sent_at
    thread.save(update_fields=[counter, "last_message_at"])
    if not waiting:  # one notice for a run of messages
        send(
            other_side(sender, thread),
            key=f"thread-message:{message.pk}",
            topic=TOPIC,
            # Never the text: a notice may go on to a group's robot.
            title=format_lazy(gettext_lazy("You have a new message about {title}"), title=thread.listing),
            path=thread.get_absolute_url(),
        )


def why_closed(person: User, thread: Thread) -> str:
    if not TRADERS.admits(person):
        return _("Only approved farmers and suppliers can send messages.")
    if not other_side(person, thread):
        return _("The other side no longer has an account in use, so no more messages can be sent.")
    return ""


def mark_read(reader: User, thread: Thread) -> None:
    counter = _unread_field(of_enquirer=reader.pk == thread.enquirer_id)
    if getattr(thread, counter):
        Thread.objects.filter(pk=thread.pk).update(**{counter: 0})


def other_side(person: User, thread: Thread) -> list[User]:
    if person.pk == thread.enquirer_id:
        return [each for each in advertisers(thread.listing) if each != person]
    return [thread.enquirer] if thread.enquirer and thread.enquirer.is_active else []


def advertisers(listing: Listing) -> list[User]:
    """Everyone who runs the listing today."""
    people = Q(organisation=listing.organisation_id) if listing.organisation_id else Q(pk=listing.owner_id)
    return [each for each in User.objects.filter(people, is_active=True) if listing.is_run_by(each)]


def reachable_by_phone(reader: User, thread: Thread) -> list[User]:
    """Those on the other side who posted the listing or wrote here, and who agree to show their number."""
    involved = {thread.listing.owner_id, *thread.messages.order_by().values_list("sender", flat=True).distinct()}
    return [each for each in other_side(reader, thread) if each.pk in involved and each.shows_mobile and each.mobile]


def _unread_field(*, of_enquirer: bool) -> str:
    return "unread_by_enquirer" if of_enquirer else "unread_by_advertiser"
