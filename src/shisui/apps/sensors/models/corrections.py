from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import Organisation, User
from shisui.apps.sensors.models.places import Channel, Site
from shisui.apps.sensors.models.sources import Binding
from shisui.apps.sensors.monitoring.periods import Period


class Correction(models.Model):
    """A change to stored readings: pending work until it is finished, and history afterwards."""

    class Kind(models.TextChoices):
        EXCLUDE = "exclude", _("Exclude readings")
        RESTORE = "restore", _("Restore readings")
        RECOMPUTE = "recompute", _("Recompute readings")
        RECHECK = "recheck", _("Check against a new range")
        MOVE = "move", _("Move to another channel")
        DELETE = "delete", _("Delete wrongly imported readings")

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=20, choices=Kind)
    start = models.BigIntegerField()  # in milliseconds, like the readings
    end = models.BigIntegerField()
    binding = models.ForeignKey(Binding, models.SET_NULL, null=True, related_name="+")
    formula = models.CharField(max_length=200, blank=True)
    unit = models.CharField(max_length=40, blank=True)
    target = models.ForeignKey(Channel, models.SET_NULL, null=True, related_name="+")  # of a move
    reason = models.CharField(max_length=200, blank=True)
    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    done_until = models.BigIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # a lease; None once finished
    affected = models.BigIntegerField(default=0)
    failed = models.BigIntegerField(default=0)  # readings that the formula refused, or that could not move
    fault = models.TextField(blank=True)  # in English, why it was given up

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def period(self) -> Period | None:
        """None when it covers all time."""
        return Period(self.start, self.end) if self.start else None


class Retention(models.Model):
    """How long single readings are kept. A site's rule comes before its enterprise's; without either, for ever."""

    enterprise = models.OneToOneField(Organisation, models.CASCADE, null=True, related_name="retention")
    site = models.OneToOneField(Site, models.CASCADE, null=True, related_name="retention")
    days = models.PositiveIntegerField(null=True)  # None for ever

    def __str__(self) -> str:
        return str(self.site or self.enterprise)
