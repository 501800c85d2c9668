from typing import Any, NoReturn

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.access import FARMERS, SUPPLIERS, Audience, Person
from shisui.apps.accounts.models import Organisation, User
from shisui.apps.catalog.models import Document
from shisui.apps.market.kinds import Kind, Unit
from shisui.engine.extract.records.listing import Side
from shisui.engine.lexicon.regions import region_name
from shisui.engine.text.masking import mask_personal_numbers
from shisui.engine.web.urls import MAX_URL_CHARACTERS

SIDE_NAMES = {Side.SUPPLY.value: _("For sale"), Side.DEMAND.value: _("Wanted")}
POSTERS: dict[str, Audience] = {Side.SUPPLY: SUPPLIERS, Side.DEMAND: FARMERS}
TRADERS = Audience(SUPPLIERS.roles | FARMERS.roles)


class State(models.TextChoices):
    PENDING = "pending", _("Awaiting review")
    APPROVED = "approved", _("Approved")
    REFUSED = "refused", _("Refused")
    REPLACED = "replaced", _("Replaced before review")


class Listing(models.Model):
    """Supply or a want posted here. Whatever needs review is in its versions."""

    side = models.CharField(max_length=10, choices=SIDE_NAMES)
    owner = models.ForeignKey(User, models.PROTECT, related_name="listings")
    organisation = models.ForeignKey(Organisation, models.PROTECT, null=True, related_name="listings")
    live = models.ForeignKey("ListingVersion", models.PROTECT, null=True, related_name="+")
    price = models.DecimalField(max_digits=9, decimal_places=2, null=True)  # yuan a unit; null is "negotiable"
    unit = models.CharField(max_length=4, choices=Unit)
    stock = models.PositiveIntegerField(null=True)  # for a want, how many are wanted
    shows_numbers = models.BooleanField(default=False)  # consent to show personal numbers in the description
    withdrawn = models.BooleanField(default=False)
    suspended = models.BooleanField(default=False)
    popular = models.BooleanField(default=False)
    expires_on = models.DateField(null=True)  # the last day of a want, or of the first of a supply's papers to lapse
    rating_sum = models.PositiveIntegerField(default=0)
    rating_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    # Drawn from the live version, so that a search reads this one narrow table.
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    region = models.CharField(max_length=6, blank=True)
    words = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.shown.title

    def get_absolute_url(self) -> str:
        return reverse("listing", args=[self.pk])

    def get_unit_display(self) -> str:  # type: ignore[no-redef]
        """Django's own translates every unit to find one, which was a fifth of a list's time."""
        return str(Unit(self.unit).label) if self.unit else ""

    def is_run_by(self, user: Person) -> bool:
        """A firm's listing stays with the firm: its members run it, and one who leaves no longer does."""
        if not isinstance(user, User):
            return False
        if self.organisation_id is None:
            return user.pk == self.owner_id
        return user.organisation_id == self.organisation_id and POSTERS[self.side].admits(user)

    @property
    def latest(self) -> "ListingVersion":
        return self.versions.latest("pk")

    @property
    def shown(self) -> "ListingVersion":
        """The approved version. Before there is one, the latest, which only its owner and reviewers can open."""
        return self.live or self.latest

    @property
    def description(self) -> str:
        text = self.shown.description
        return text if self.shows_numbers else mask_personal_numbers(text)

    @property
    def poster(self) -> str:
        if self.organisation:
            return self.organisation.name
        return self.owner.display_name

    @property
    def rating(self) -> float | None:
        return round(self.rating_sum / self.rating_count, 1) if self.rating_count else None

    @property
    def has_expired(self) -> bool:
        return self.expires_on is not None and self.expires_on < timezone.localdate()


class ListingVersion(models.Model):
    """What was sent for review. It is evidence, so only its decision is ever filled in."""

    listing = models.ForeignKey(Listing, models.PROTECT, related_name="versions")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(_("Category"), max_length=10, choices=Kind)
    title = models.CharField(_("Product"), max_length=60)
    description = models.TextField(_("Description"), blank=True)
    maker = models.CharField(_("Maker"), max_length=60, blank=True)
    region = models.CharField(_("Region"), max_length=6, blank=True)
    licence_number = models.CharField(_("Licence number"), max_length=60, blank=True)
    licence_expires_on = models.DateField(_("Licence valid until"), null=True)
    approval_number = models.CharField(_("Approval number"), max_length=60, blank=True)
    approval_expires_on = models.DateField(_("Approval valid until"), null=True)
    approval_key = models.CharField(max_length=60, blank=True, db_index=True)
    photo_ids = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING, db_index=True)
    reviewer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["listing"], condition=models.Q(state="pending"), name="one_pending_version")
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("a version is never changed; send a new one")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a version is never deleted")

    @property
    def place(self) -> str:
        return region_name(self.region) if self.region else ""


class ListingPhoto(models.Model):
    listing = models.ForeignKey(Listing, models.PROTECT, related_name="+")
    thumbnail = models.BinaryField()
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"photo {self.pk}"


class HeldPhoto(models.Model):
    """An upload whose form came back with a question. A browser would otherwise make its sender choose it again."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    held_at = models.DateTimeField(default=timezone.now)
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"held photo {self.pk}"


class PriceChange(models.Model):
    """Price and stock need no review, but what was asked on a given day can still be shown."""

    listing = models.ForeignKey(Listing, models.PROTECT, related_name="price_changes")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    changed_at = models.DateTimeField(default=timezone.now)
    price = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    unit = models.CharField(max_length=4, choices=Unit)
    stock = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.price}/{self.unit}"


class CollectedListing(models.Model):
    """Supply or demand as another site lists it. Nobody here has checked it."""

    document = models.ForeignKey(Document, models.PROTECT, related_name="+")  # the page that it was first seen on
    fingerprint = models.CharField(max_length=32, unique=True)
    title = models.TextField()
    side = models.CharField(max_length=10, choices=SIDE_NAMES)
    place = models.TextField(blank=True)
    date = models.DateField(null=True)
    listed_on = models.DateField(default=timezone.localdate)  # its date, or else the day it was collected
    url = models.CharField(max_length=MAX_URL_CHARACTERS)
    reviewed = models.BooleanField(default=False)  # let through by an editor, as a held source needs
    hidden = models.BooleanField(default=False)
    words = models.TextField()  # the folded title, with the standard name of each product in it

    class Meta:
        ordering = ["-listed_on", "-id"]
        indexes = [models.Index(fields=["-listed_on", "-id"], name="newest_collected_listings")]

    def __str__(self) -> str:
        return self.title
