from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import User
from shisui.apps.sensors.models.places import Channel, Site
from shisui.apps.sensors.models.sources import DataSource

MAX_NOTE_CHARACTERS = 200


class Rule(models.Model):
    """Limits for a channel, in its standard unit."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="rules")
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    typed = models.JSONField(default=dict)  # `low`, `high` and `unit` as the person gave them
    hold_minutes = models.PositiveIntegerField(default=0)
    muted_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        limits = {"low": _amount(self.low, self.channel), "high": _amount(self.high, self.channel)}
        if self.low is not None and self.high is not None:
            return gettext("Below %(low)s or above %(high)s") % limits
        return (gettext("Below %(low)s") if self.high is None else gettext("Above %(high)s")) % limits


class Roster(models.Model):
    """Who hears of a site's alarms. Without one, everyone at the farm does."""

    site = models.OneToOneField(Site, models.CASCADE, related_name="roster")
    first = models.ManyToManyField(User, related_name="first_on_rosters")
    further = models.ManyToManyField(User, related_name="further_on_rosters")
    escalate_minutes = models.PositiveIntegerField(default=10)

    def __str__(self) -> str:
        return str(self.site)


class Alarm(models.Model):
    class Kind(models.IntegerChoices):  # in the order in which they are told
        LIMIT = 1, _("Beyond a limit")
        PROBE = 2, _("Probe fault")
        SILENCE = 3, pgettext_lazy("alarm", "No readings")

    kind = models.PositiveSmallIntegerField(choices=Kind)
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")  # the first of `channels`
    channels = models.ManyToManyField(Channel, related_name="alarms")  # several only for silence
    rule = models.ForeignKey(Rule, models.SET_NULL, null=True, related_name="alarms")
    source = models.ForeignKey(DataSource, models.SET_NULL, null=True, related_name="alarms")
    channel_count = models.PositiveIntegerField(default=1)
    limit = models.FloatField(null=True)
    value = models.FloatField(null=True)  # when it was raised
    began_at = models.DateTimeField()
    raised_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    is_withdrawn = models.BooleanField(default=False)  # ended by a change of set-up, so not a recovery
    acknowledged_at = models.DateTimeField(null=True)
    acknowledged_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="acknowledged_alarms")
    note = models.CharField(max_length=MAX_NOTE_CHARACTERS, blank=True)
    due_at = models.DateTimeField(null=True)  # when there may next be something to tell
    told_at = models.DateTimeField(null=True)
    escalated_at = models.DateTimeField(null=True)
    is_held = models.BooleanField(default=False)  # by a mute, after which it is told again

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="due_alarms"),
            models.Index(fields=["ended_at"], name="ended_alarms"),
        ]

    def __str__(self) -> str:
        channel = self.channel
        facts = {"name": channel.name, "value": _amount(self.value, channel), "limit": _amount(self.limit, channel)}
        if self.value is not None and self.limit is not None:
            if self.value < self.limit:
                return gettext("%(name)s fell to %(value)s, below %(limit)s") % facts
            return gettext("%(name)s rose to %(value)s, above %(limit)s") % facts
        if self.kind == self.Kind.PROBE:
            return gettext("%(name)s gives impossible values: check the probe") % facts
        if self.channel_count == 1:
            return gettext("%(name)s has gone silent") % facts
        return gettext("%(count)s channels have gone silent") % {"count": self.channel_count}

    def get_absolute_url(self) -> str:
        return reverse("sensor-alarm", args=[self.pk])

    @property
    def place(self) -> str:
        point = self.channel.point
        return f"{point.site} {self.source if self.source and self.channel_count > 1 else point}"


class Watch(models.Model):
    """What the checker remembers of a channel. Its times are in milliseconds, as readings' are."""

    channel = models.OneToOneField(Channel, models.CASCADE, primary_key=True, related_name="watch")
    newest = models.BigIntegerField(default=0)  # the time of the last reading that was judged
    seen_at = models.BigIntegerField(default=0)  # when that was
    ahead = models.BigIntegerField(default=0)  # the time of the last reading that was dated in the future
    gaps = models.JSONField(default=list)  # between its last few deliveries
    runs = models.JSONField(default=dict)  # a `Run` for each rule, and for the probe
    due_at = models.BigIntegerField(null=True, db_index=True)  # when to judge it even with no new reading
    heard_at = models.BigIntegerField(null=True)  # when it last gave a current reading
    silent_at = models.BigIntegerField(null=True, db_index=True)  # when it will count as silent
    silence = models.ForeignKey(Alarm, models.SET_NULL, null=True, related_name="+")  # the open one that names it
    silence_minutes = models.PositiveIntegerField(null=True)  # None to go by its gaps, 0 for never
    muted_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.channel)


class Checker(models.Model):
    """How far the checking has come. There is one row."""

    version = models.BigIntegerField(default=0)  # raised by whoever changes watches
    mark = models.BigIntegerField(default=0)  # for `changed_since`
    checked_at = models.BigIntegerField(default=0)
    stopped_at = models.BigIntegerField(default=0)  # the last time that no worker ran, from
    resumed_at = models.BigIntegerField(default=0)  # and to

    def __str__(self) -> str:
        return str(self.mark)


def _amount(value: float | None, channel: Channel) -> str:
    """Not rounded to the quantity's decimals, which could make a value look equal to the limit that it broke."""
    return "" if value is None else f"{round(value, 3):.10g} {channel.unit}".strip()
