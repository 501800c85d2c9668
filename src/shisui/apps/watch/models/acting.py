from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from shisui.apps.accounts.models import Organisation, User
from shisui.apps.market.models import Listing
from shisui.apps.watch.models.events import Event

MAX_NAME_CHARACTERS = 100


class Act(models.Model):
    """Something that a person did about an event."""

    class Kind(models.TextChoices):
        ASSIGNED = "assigned", _("Assigned an event")
        VERIFIED = "verified", _("Verified an event")
        DISMISSED = "dismissed", _("Dismissed an event")
        REOPENED = "reopened", _("Reopened an event")
        MERGED = "merged", _("Merged two events")
        SPLIT = "split", _("Split an event")
        RELEASED = "released", _("Released an event")
        WITHDRAWN = "withdrawn", _("Withdrew an event")
        NOTICE = "notice", _("Published a notice")
        SUSPENDED = "suspended", _("Suspended a product")

    event = models.ForeignKey(Event, models.CASCADE, related_name="acts")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    detail = models.TextField(blank=True)
    path = models.CharField(max_length=100, blank=True)  # of what it made
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.kind


class Accused(models.Model):
    """A firm, number or product that an event's reports blame, under the key by which a listing finds it."""

    class Kind(models.TextChoices):
        FIRM = "firm"
        NUMBER = "number"
        PRODUCT = "product"

    event = models.ForeignKey(Event, models.CASCADE, related_name="accused", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=MAX_NAME_CHARACTERS, db_index=True)
    written = models.CharField(max_length=MAX_NAME_CHARACTERS)
    is_released = models.BooleanField(default=False)  # it was known when a person released the event

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "kind", "key"], name="one_accused_a_key")]

    def __str__(self) -> str:
        return self.written


class Match(models.Model):
    """A listing, or a whole supplier, that an event names beyond doubt. A product's name alone never makes one."""

    class Basis(models.TextChoices):
        NUMBER = "number", pgettext_lazy("match", "Same approval or licence number")
        SUPPLIER = "supplier", pgettext_lazy("match", "The supplier is named")
        MAKER = "maker", pgettext_lazy("match", "The maker is named")

    accused = models.ForeignKey(Accused, models.CASCADE, related_name="matches")
    basis = models.CharField(max_length=10, choices=Basis)
    listing = models.ForeignKey(Listing, models.CASCADE, null=True, related_name="+")
    organisation = models.ForeignKey(Organisation, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["accused", "listing"], name="one_match_a_listing"),
            models.UniqueConstraint(fields=["accused", "organisation"], name="one_match_a_supplier"),
        ]

    def __str__(self) -> str:
        return str(self.organisation or self.listing)

    def concerns(self, listing: Listing) -> bool:
        return (
            self.organisation_id == listing.organisation_id if self.organisation_id else self.listing_id == listing.pk
        )
