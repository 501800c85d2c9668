from django.db import models
from django.utils import timezone

from shisui.apps.catalog.pending import PendingChange


class PendingScan(PendingChange):
    """A change that the topics have yet to see."""


class ScanLease(models.Model):
    """One row. One process scans at a time, or two reports of an incident could each start an event."""

    until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.until)
