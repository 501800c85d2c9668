from django.conf import settings
from django.db import models
from django.utils import timezone

from shisui.apps.sensors.models.places import Channel, Point
from shisui.apps.sensors.models.sources import DataSource, Import


class Draft(models.Model):
    """A mapping that a person is still working on. It changes nothing until they confirm it."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    point = models.ForeignKey(Point, models.CASCADE, null=True, related_name="+")  # None until they have said which
    source = models.ForeignKey(DataSource, models.CASCADE, null=True, related_name="+")  # None for a new one
    file = models.CharField(max_length=60, blank=True)  # its name in the folder of kept files
    name = models.CharField(max_length=255, blank=True)  # as the person knows the file
    signature = models.CharField(max_length=64, blank=True)
    layout = models.JSONField(null=True)  # the saved one that it starts from
    stated = models.JSONField(default=dict)  # the fields of the layout that are not left to the proposal
    columns = models.JSONField(default=dict)  # by key, those that are not left to the proposal or the saved binding
    settled = models.JSONField(default=list)  # the marks of the doubts that they have ticked
    touched_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """A confirmed file, which waits for the worker until it has a result."""

    source = models.ForeignKey(DataSource, models.CASCADE, related_name="uploads")
    file = models.CharField(max_length=60)
    name = models.CharField(max_length=255)
    layout = models.JSONField()  # as confirmed, since the source's may change while it waits
    due_at = models.DateTimeField(default=timezone.now)  # pushed ahead as a lease while it is being read
    attempts = models.PositiveSmallIntegerField(default=0)  # since it last moved on
    position = models.JSONField(null=True)
    percent = models.PositiveSmallIntegerField(null=True)  # None where the format does not tell
    tally = models.JSONField(default=dict)
    result = models.ForeignKey(Import, models.CASCADE, null=True, related_name="+")
    fault = models.TextField(blank=True)  # in English, why it stopped short

    def __str__(self) -> str:
        return self.name


class Vacated(models.Model):
    """A channel that its binding made and has left. It goes once its readings have moved."""

    channel = models.OneToOneField(Channel, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.channel)
