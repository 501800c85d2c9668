from django.db import models

from shisui.apps.watch.models.events import Event
from shisui.apps.watch.models.hits import Hit


class Key(models.Model):
    """A hash of something that a hit says, under which later reports of the same incident find it."""

    hit = models.ForeignKey(Hit, models.CASCADE, related_name="+")
    value = models.BigIntegerField()
    at = models.DateTimeField()  # the hit's, so that one index finds a key within a span of time

    class Meta:
        indexes = [models.Index(fields=["value", "at", "hit"], name="hits_of_key")]

    def __str__(self) -> str:
        return str(self.value)


class Placement(models.Model):
    """A person put this hit in this event, so no job may put it in another."""

    hit = models.OneToOneField(Hit, models.CASCADE, primary_key=True, related_name="+")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.hit)
