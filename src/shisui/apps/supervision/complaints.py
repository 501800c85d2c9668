"""A complaint from filing to its outcome."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import FARMERS
from shisui.apps.accounts.models import User
from shisui.apps.market.models import Listing
from shisui.apps.notify.outbox import send
from shisui.apps.supervision.apps import CASE_TOPIC
from shisui.apps.supervision.checks import required_text
from shisui.apps.supervision.models import MAX_NAME_CHARACTERS, CaseNote, Complaint, ComplaintPhoto, Finding
from shisui.apps.supervision.visibility import awaits_an_inspector, cases_for, inspectors_of
from shisui.engine.errors import InputError
from shisui.engine.text.folding import fold

MAX_PHOTOS = 9
MAX_NOTES = 200
State = Complaint.State


@transaction.atomic
def file_complaint(
    farmer: User,
    description: str,
    *,
    listing: Listing | None = None,
    product: str = "",
    seller: str = "",
    batch_number: str = "",
    photos: Sequence[bytes] = (),
) -> Complaint:
    """Name a `listing`, or else the `product` and `seller` of something bought elsewhere."""
    if not FARMERS.admits(farmer):
        raise PermissionDenied
    complaint = Complaint(farmer=farmer, description=required_text(description))
    complaint.batch_number = fold(batch_number).upper().strip()
    if listing and listing.live:
        complaint.listing, complaint.version, complaint.organisation = listing, listing.live, listing.organisation
        product, seller = listing.live.title, listing.poster
    complaint.product, complaint.seller = required_text(product, MAX_NAME_CHARACTERS), seller
    if same := _already_filed(complaint, photos):
        return same
    complaint.save()
    _attach(complaint, photos)
    # With no actor, because the log has readers who may not know who complained.
    audit.record(None, "complaint-filed", complaint)
    _tell([farmer], complaint, "received", gettext_lazy("Your complaint {number} has been received"))
    _tell(inspectors_of(complaint), complaint, "filed", gettext_lazy("Complaint {number} awaits an inspector"))
    return complaint


@transaction.atomic
def take(inspector: User, complaint: Complaint) -> None:
    _require_impartial(inspector, complaint)
    untaken = Complaint.objects.filter(awaits_an_inspector(), pk=complaint.pk)
    if not untaken.update(state=State.TAKEN, inspector=inspector, taken_at=timezone.now()):
        raise InputError(_("Another inspector has taken this case."))
    complaint.refresh_from_db()
    audit.record(inspector, "case-taken", complaint)
    occasion = f"taken-{complaint.taken_at}"  # a case can be taken more than once
    _tell([complaint.farmer], complaint, occasion, gettext_lazy("An inspector has taken up your complaint {number}"))


@transaction.atomic
def hand_back(inspector: User, complaint: Complaint) -> None:
    _change_own(inspector, complaint, state=State.FILED, inspector=None, taken_at=None)
    audit.record(inspector, "case-handed-back", complaint)


@transaction.atomic
def close(inspector: User, complaint: Complaint, finding: str, outcome: str) -> None:
    decision = {"finding": Finding(finding), "outcome": required_text(outcome)}
    _change_own(inspector, complaint, state=State.CLOSED, closed_at=timezone.now(), **decision)
    audit.record(inspector, "case-closed", complaint, finding)
    _tell([complaint.farmer], complaint, "closed", gettext_lazy("Your complaint {number} has an outcome"))


@transaction.atomic
def add_note(author: User, complaint: Complaint, text: str, *, internal: bool, photos: Sequence[bytes] = ()) -> None:
    """From the farmer, or from the case's inspector, who may keep it among inspectors."""
    from_farmer = complaint.farmer_id == author.pk
    if not from_farmer:
        _change_own(author, complaint, state=State.TAKEN)
    elif Complaint.objects.filter(pk=complaint.pk, state=State.CLOSED).exists():
        raise InputError(_("This case is closed. File a new complaint if there is more to tell."))
    if complaint.notes.filter(from_farmer=from_farmer).count() >= MAX_NOTES:
        raise InputError(_("This case has room for no more notes."))
    note = CaseNote(complaint=complaint, author=author, from_farmer=from_farmer, text=required_text(text))
    note.internal = internal and not from_farmer
    note.save()
    _attach(complaint, photos)
    audit.record(None if from_farmer else author, "case-noted", complaint)
    if not note.internal:
        reader = complaint.inspector if from_farmer else complaint.farmer
        _tell([reader], complaint, f"note-{note.pk}", gettext_lazy("There is news of complaint {number}"))


def _already_filed(complaint: Complaint, photos: Sequence[bytes]) -> Complaint | None:
    """On a slow connection people tap twice."""
    names = ("farmer", "listing", "product", "seller", "batch_number", "description", "state")
    same = Complaint.objects.filter(**{name: getattr(complaint, name) for name in names}).first()
    return same if same and [bytes(photo.jpeg) for photo in same.photos.all()] == list(photos) else None


def _require_impartial(inspector: User, complaint: Complaint) -> None:
    if not cases_for(inspector).filter(pk=complaint.pk).exists():
        raise PermissionDenied


def _change_own(holder: User, complaint: Complaint, /, **changes: object) -> None:
    """One conditional write, so that of two who act at once only one succeeds."""
    _require_impartial(holder, complaint)
    if not Complaint.objects.filter(pk=complaint.pk, state=State.TAKEN, inspector=holder).update(**changes):
        raise InputError(_("This case is closed, or is not in your hands."))
    complaint.refresh_from_db()


def _attach(complaint: Complaint, photos: Sequence[bytes]) -> None:
    if complaint.photos.count() + len(photos) > MAX_PHOTOS:
        raise InputError(_("A case holds at most %(most)s photos.") % {"most": MAX_PHOTOS})
    ComplaintPhoto.objects.bulk_create(ComplaintPhoto(complaint=complaint, jpeg=jpeg) for jpeg in photos)


def _tell(people: Iterable[User | None], complaint: Complaint, occasion: str, title: StrOrPromise) -> None:
    # Only the number, because a channel may be a group chat that the seller is in.
    send(
        filter(None, people),
        key=f"complaint:{complaint.pk}:{occasion}",
        topic=CASE_TOPIC,
        title=format_lazy(title, number=complaint.number),
        path=complaint.get_absolute_url(),
    )
