from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from shisui.apps.accounts.models import User


class Severity(models.IntegerChoices):
    LOW = 1, pgettext_lazy("severity", "Low")
    MEDIUM = 2, pgettext_lazy("severity", "Medium")
    HIGH = 3, pgettext_lazy("severity", "High")


class Event(models.Model):
    """One incident, with its reposts and follow-ups. What it says of them is worked out from its hits."""

    class State(models.TextChoices):
        NEW = "new", pgettext_lazy("event", "New")
        VERIFIED = "verified", pgettext_lazy("event", "Verified")
        DISMISSED = "dismissed", pgettext_lazy("event", "Dismissed")
        RELEASED = "released", pgettext_lazy("event", "Released")

    title = models.CharField(max_length=200)
    severity = models.PositiveSmallIntegerField(_("Severity"), choices=Severity)
    kinds = models.JSONField(default=list)
    region = models.CharField(max_length=10, blank=True)
    first_at = models.DateTimeField()
    last_at = models.DateTimeField(db_index=True)
    hit_count = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=20, choices=State, default=State.NEW)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=1)  # raised by each act, so that two people cannot both act on one
    is_matched = models.BooleanField(default=False, db_index=True)  # against the market, since its hits last changed
    # Only these are ever public: a person wrote or approved them, and later hits do not change them.
    public_title = models.CharField(_("Title"), max_length=200, blank=True)
    public_text = models.TextField(blank=True)
    public_links = models.JSONField(default=list)  # the addresses of its sources
    public_words = models.TextField(blank=True)  # the title and text, folded
    released_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["-last_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("watch-event", args=[self.pk])

    def get_public_url(self) -> str:
        return reverse("warning", args=[self.pk])
