from django.db import models
from django.utils import timezone

from shisui.apps.sensors.models.sources import DataSource


class Polling(models.Model):
    """Who is reading a source. Apart from it, so that saving its form cannot disturb a lease."""

    source = models.OneToOneField(DataSource, models.CASCADE, primary_key=True, related_name="polling")
    holder = models.CharField(max_length=32, blank=True)
    leased_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)  # in a row

    def __str__(self) -> str:
        return str(self.source)


class PolledFile(models.Model):
    """How far one file of a folder or address has been read."""

    source = models.ForeignKey(DataSource, models.CASCADE, related_name="polled_files", db_index=False)
    name = models.TextField()
    stamp = models.CharField(max_length=60, blank=True)  # its size and time when last seen
    size = models.BigIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)  # when that stamp was first seen
    again_at = models.DateTimeField(null=True)  # when to read it even if it has not changed
    position = models.JSONField(null=True)
    fault = models.TextField(blank=True)  # in English, and already reported
    is_reported = models.BooleanField(default=False)  # it has a line among the source's imports

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_state_a_file")]

    def __str__(self) -> str:
        return self.name
