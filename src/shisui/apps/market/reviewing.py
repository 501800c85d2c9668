"""Who reviews what, and their decisions."""

import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import INSPECTORS, SUPERVISORS, Audience
from shisui.apps.accounts.models import User
from shisui.apps.market.models import Listing, ListingVersion, State
from shisui.apps.market.words import words_of
from shisui.apps.notify.outbox import send
from shisui.engine.errors import InputError
from shisui.engine.extract.records.listing import Side

TOPIC = "listings"
REVIEWERS: dict[str, Audience] = {Side.SUPPLY: INSPECTORS, Side.DEMAND: SUPERVISORS}
_HEADLINES = {
    State.APPROVED: gettext_lazy("Your listing was approved: {title}"),
    State.REFUSED: gettext_lazy("Your listing was refused: {title}"),
}


def reviewable_by(reviewer: User) -> QuerySet[ListingVersion]:
    """Versions on their side of the market that neither they nor their organisation had a hand in."""
    sides = [side for side, reviewers in REVIEWERS.items() if reviewers.admits(reviewer)]
    written = ListingVersion.objects.filter(listing=OuterRef("listing"), author=reviewer)
    versions = ListingVersion.objects.filter(~Exists(written), listing__side__in=sides)
    if firm := reviewer.organisation_id:
        return versions.exclude(listing__organisation=firm).exclude(listing__owner__organisation=firm)
    return versions


def queue_for(reviewer: User) -> QuerySet[ListingVersion]:
    """Oldest first."""
    return reviewable_by(reviewer).filter(state=State.PENDING, listing__withdrawn=False)


def decide(reviewer: User, version: ListingVersion, *, approve: bool, reason: str = "") -> None:
    """Decide the very version that the reviewer saw, unless it has been decided or replaced since."""
    if not reviewable_by(reviewer).filter(pk=version.pk).exists():
        raise PermissionDenied
    reason = reason.strip()
    if not (approve or reason):
        raise InputError(_("Say why it is refused, so that it can be put right."))
    if approve and (last_day := papers_last_day(version)) and last_day < timezone.localdate():
        raise InputError(_("A listing whose licence or approval has lapsed cannot be approved."))
    state = State.APPROVED if approve else State.REFUSED
    words = words_of(version)  # may load the lexicon, so not inside the transaction
    with transaction.atomic():
        undecided = ListingVersion.objects.filter(pk=version.pk, state=State.PENDING)
        if not undecided.update(state=state, reviewer=reviewer, decided_at=timezone.now(), reason=reason):
            raise InputError(_("This version has already been decided or replaced. Nothing was changed."))
        if approve:
            _publish(version, words)
        detail = f"#{version.pk} {version.title} {reason}".strip()
        audit.record(reviewer, f"listing-{state.value}", version.listing, detail)
        _tell(version, state, reason)


def papers_last_day(version: ListingVersion) -> datetime.date | None:
    return min(filter(None, (version.licence_expires_on, version.approval_expires_on)), default=None)


def _publish(version: ListingVersion, words: str) -> None:
    expiry = {"expires_on": papers_last_day(version)} if version.listing.side == Side.SUPPLY else {}
    listing = Listing.objects.filter(pk=version.listing_id)
    listing.update(live=version, kind=version.kind, region=version.region, words=words, **expiry)


def _tell(version: ListingVersion, state: State, reason: str) -> None:
    listing = version.listing
    send(
        [person for person in (listing.owner, version.author) if listing.is_run_by(person)],
        key=f"listing-decided:{version.pk}",
        topic=TOPIC,
        title=format_lazy(_HEADLINES[state], title=version.title),
        body=reason,
        path=listing.get_absolute_url(),
    )
