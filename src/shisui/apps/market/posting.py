"""Posting, editing and withdrawing."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from decimal import Decimal
from io import BytesIO

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.market.kinds import PAPERS, Papers, Unit
from shisui.apps.market.models import POSTERS, Listing, ListingPhoto, ListingVersion, PriceChange, State
from shisui.engine.errors import InputError
from shisui.engine.extract.permits import Permit, approval_key, standard_number
from shisui.engine.extract.records.listing import Side
from shisui.engine.text.masking import mask_personal_numbers

MAX_PHOTOS = 4
MAX_WANT_DAYS = 90
USUAL_WANT_DAYS = 30
_THUMBNAIL_PIXELS = (200, 200)


@dataclass(frozen=True)
class Content:
    """What is reviewed."""

    kind: str
    title: str
    description: str = ""
    maker: str = ""
    region: str = ""
    licence_number: str = ""
    licence_expires_on: datetime.date | None = None
    approval_number: str = ""
    approval_expires_on: datetime.date | None = None

    @classmethod
    def of(cls, version: ListingVersion) -> "Content":
        return cls(**{field.name: getattr(version, field.name) for field in fields(cls)})

    def tidied(self) -> "Content":
        """Titles travel into messages and search results, so they never hold a personal number."""
        return replace(
            self,
            title=mask_personal_numbers(" ".join(self.title.split())),
            maker=mask_personal_numbers(" ".join(self.maker.split())),
            description="\n".join(self.description.splitlines()),
            licence_number=standard_number(self.licence_number),
            approval_number=standard_number(self.approval_number),
        )


@dataclass(frozen=True)
class Terms:
    """What changes at once. None of it is free text."""

    unit: str
    price: Decimal | None = None
    stock: int | None = None
    expires_on: datetime.date | None = None  # wants only
    shows_numbers: bool = False


def post(author: User, side: str, content: Content, terms: Terms, photos: Sequence[bytes] = ()) -> Listing:
    _check_poster(author, side)
    content = _checked(side, content, len(photos))
    pictures = _with_thumbnails(photos)
    with transaction.atomic():
        listing = Listing.objects.create(side=side, owner=author, organisation=author.organisation)
        _set_terms(author, listing, terms)
        _send(author, listing, content, _store(listing, pictures))
    return listing


def edit(
    author: User,
    listing: Listing,
    content: Content,
    terms: Terms,
    photos: Sequence[bytes] = (),
    *,
    based_on: int,
    dropped_photos: Sequence[int] = (),
) -> ListingVersion | None:
    """Returns the version sent for review, if one was needed. `based_on` is the version that was edited."""
    _check_editor(author, listing)
    pictures = _with_thumbnails(photos)
    with transaction.atomic():
        latest = _fresh(listing).latest
        if latest.pk != based_on:
            raise InputError(_("Someone changed this listing while you were editing it. Open it again."))
        kept = [photo for photo in latest.photo_ids if photo not in dropped_photos]
        content = _checked(listing.side, content, len(kept) + len(pictures))
        _set_terms(author, listing, terms)
        is_unchanged = content == Content.of(latest) and kept == latest.photo_ids and not pictures
        if is_unchanged and latest.state != State.REFUSED:
            return None
        return _send(author, listing, content, kept + _store(listing, pictures))


@transaction.atomic
def change_terms(author: User, listing: Listing, terms: Terms) -> None:
    _check_editor(author, listing)
    _set_terms(author, _fresh(listing), terms)


def set_withdrawn(user: User, listing: Listing, *, withdrawn: bool) -> None:
    if not listing.is_run_by(user):
        raise PermissionDenied
    listing.withdrawn = withdrawn
    if not withdrawn and listing.owner.closed_at:
        listing.owner = user  # a colleague takes it over
    listing.save(update_fields=["withdrawn", "owner"])


def missing_papers(side: str, content: Content) -> dict[str, str]:
    """What is wrong with the numbers that this kind needs, by field."""
    papers = PAPERS[content.kind] if side == Side.SUPPLY else Papers()
    needs_approval = bool(papers.approval) and not papers.approval_is_optional
    faults = _paper_faults(content, "licence", papers.licence, bool(papers.licence))
    faults |= _paper_faults(content, "approval", papers.approval, needs_approval)
    if needs_approval and not content.approval_expires_on:
        faults["approval_expires_on"] = _("Give the last day on which it is valid.")
    if content.licence_number and not content.licence_expires_on:
        faults["licence_expires_on"] = _("Give the last day on which it is valid.")
    return faults


def _paper_faults(content: Content, paper: str, permit: Permit | None, is_needed: bool) -> dict[str, str]:
    field = f"{paper}_number"
    number = getattr(content, field)
    if permit and (not permit.fits(number) if number else is_needed):
        return {field: _("This category needs a number like %(example)s.") % {"example": permit.example}}
    if mask_personal_numbers(number) != number:
        return {field: _("That looks like a personal number.")}
    return {}


def _checked(side: str, content: Content, photo_count: int) -> Content:
    content = content.tidied()
    if content.kind not in PAPERS or not content.title:
        raise InputError(_("Give the product's name and category."))
    if faults := missing_papers(side, content):
        raise InputError(" ".join(faults.values()))
    if photo_count > MAX_PHOTOS:
        raise InputError(_("A listing has %(most)d photos at most.") % {"most": MAX_PHOTOS})
    return content


def _check_poster(author: User, side: str) -> None:
    if not POSTERS[side].admits(author):
        raise PermissionDenied
    if author.organisation and author.organisation.suspended:
        raise InputError(_("Your organisation is suspended, so it cannot post or edit listings."))


def _check_editor(author: User, listing: Listing) -> None:
    if not listing.is_run_by(author):
        raise PermissionDenied
    _check_poster(author, listing.side)


def _fresh(listing: Listing) -> Listing:
    listing.refresh_from_db()
    return listing


def _set_terms(author: User, listing: Listing, terms: Terms) -> None:
    if terms.unit not in Unit.values:
        raise InputError(_("Choose a unit from the list."))
    offer = {"price": terms.price, "unit": terms.unit, "stock": terms.stock}
    changes: dict[str, object] = {**offer, "shows_numbers": terms.shows_numbers}
    if listing.side == Side.DEMAND:
        changes["expires_on"] = _last_day(terms.expires_on)
    if any(getattr(listing, name) != value for name, value in offer.items()):
        PriceChange.objects.create(listing=listing, author=author, **offer)
    for name, value in changes.items():
        setattr(listing, name, value)
    listing.save(update_fields=list(changes))


def _last_day(chosen: datetime.date | None) -> datetime.date:
    today = timezone.localdate()
    if chosen and not 0 <= (chosen - today).days <= MAX_WANT_DAYS:
        raise InputError(_("A want must end within %(days)d days from today.") % {"days": MAX_WANT_DAYS})
    return chosen or today + datetime.timedelta(USUAL_WANT_DAYS)


def _send(author: User, listing: Listing, content: Content, photo_ids: list[int]) -> ListingVersion:
    listing.versions.filter(state=State.PENDING).update(state=State.REPLACED)
    key = approval_key(content.approval_number)
    return listing.versions.create(author=author, photo_ids=photo_ids, approval_key=key, **asdict(content))


def _with_thumbnails(photos: Sequence[bytes]) -> list[tuple[bytes, bytes]]:
    return [(photo, _thumbnail(photo)) for photo in photos]


def _thumbnail(jpeg: bytes) -> bytes:
    from PIL import Image

    with Image.open(BytesIO(jpeg)) as image:
        image.thumbnail(_THUMBNAIL_PIXELS)
        image.save(small := BytesIO(), "JPEG", quality=65)
    return small.getvalue()


def _store(listing: Listing, pictures: list[tuple[bytes, bytes]]) -> list[int]:
    return [ListingPhoto.objects.create(listing=listing, image=image, thumbnail=small).pk for image, small in pictures]
