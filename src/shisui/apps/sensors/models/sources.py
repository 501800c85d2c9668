from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.models.places import Channel, Point
from shisui.apps.sensors.monitoring.periods import MINUTE, Period


class DataSource(models.Model):
    """Where readings come from. Its layout and bindings together are its mapping."""

    class Kind(models.TextChoices):
        UPLOAD = "upload", _("Uploaded files")
        FOLDER = "folder", _("A watched folder")
        ADDRESS = "address", _("An HTTP, FTP or SFTP address")
        DATABASE = "database", _("A database table")
        PUSH = "push", _("HTTP push")
        MQTT = "mqtt", "MQTT"
        MODBUS = "modbus", "Modbus TCP"

    point = models.ForeignKey(Point, models.PROTECT, related_name="sources")  # where its new channels go
    name = models.CharField(_("Name"), max_length=100)
    kind = models.CharField(_("Kind"), max_length=20, choices=Kind)
    options = models.JSONField(default=dict)  # its connector's form, without the secret
    secret = models.TextField(blank=True)  # a password or key, never shown again
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    is_trusted = models.BooleanField(default=False)  # an administrator named its address, so it may be private
    layout = models.JSONField(null=True)  # None until a person has confirmed one, for kinds that need one
    interval_seconds = models.PositiveIntegerField(default=300)
    paused = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, db_index=True)  # its next poll; for MQTT, the end of a lease
    cursor = models.JSONField(default=dict)  # how far it has been read
    read_at = models.DateTimeField(null=True)  # the last success
    fault = models.TextField(blank=True)  # in English, why the last attempt failed
    signature = models.CharField(max_length=64, blank=True)  # of its files' headings, to recognise the next upload
    removed = models.BooleanField(default=False)  # and paused for good; its readings still need its bindings

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Binding(models.Model):
    """How one column, name, path or register becomes a channel's values. Without a channel it is ignored."""

    source = models.ForeignKey(DataSource, models.CASCADE, related_name="bindings", db_index=False)
    key = models.CharField(max_length=200)
    channel = models.ForeignKey(Channel, models.PROTECT, null=True, related_name="bindings")
    formula = models.CharField(max_length=200, blank=True)  # of the raw value x; empty for x itself
    unit = models.CharField(max_length=40, blank=True)  # of the formula's result; empty for the standard unit
    made_channel = models.BooleanField(default=True)  # rather than a person choosing one that was there
    doubt = models.TextField(blank=True)  # in English, what was guessed and nobody has confirmed yet

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_binding_a_key")]

    def __str__(self) -> str:
        return self.key


class Import(models.Model):
    """What became of one file, or of one reading of a source that met with faults."""

    source = models.ForeignKey(DataSource, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=255, blank=True)
    at = models.DateTimeField(default=timezone.now)
    added = models.BigIntegerField(default=0)
    repeated = models.BigIntegerField(default=0)
    conflicting = models.BigIntegerField(default=0)
    out_of_range = models.BigIntegerField(default=0)
    unreadable = models.BigIntegerField(default=0)
    faults = models.JSONField(default=list)  # the first few, as [line, reason in English]
    first = models.BigIntegerField(null=True)  # the earliest time among its readings, in milliseconds
    last = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def period(self) -> Period | None:
        """In whole minutes, as a form takes it."""
        if self.first is None or self.last is None:
            return None
        return Period(self.first - self.first % MINUTE, self.last - self.last % MINUTE + MINUTE)
