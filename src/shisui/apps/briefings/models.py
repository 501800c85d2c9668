from django.db import models
from django.urls import reverse

from shisui.apps.accounts.access import EDITORS, SUPERVISORS, Audience
from shisui.apps.accounts.models import User
from shisui.apps.briefings.periods import Period, Span

READERS = Audience(EDITORS.roles | SUPERVISORS.roles)
TOPIC = "briefings"


class Briefing(models.Model):
    """Which rows were chosen for a period. They are read as it is opened, so what has been taken down stays out."""

    span = models.CharField(max_length=10, choices=Span)
    first_day = models.DateField()
    made_at = models.DateTimeField()
    baskets = models.JSONField(default=list)  # for each product, the ids of the series that are compared
    movers = models.JSONField(default=list)  # ids of series
    articles = models.JSONField(default=list)  # ids of documents, the best of each class and kind first
    counts = models.JSONField(default=dict)  # by source: its `articles` by class, its `prices` and its `pages`

    class Meta:
        ordering = ["-first_day", "span"]
        constraints = [models.UniqueConstraint(fields=["span", "first_day"], name="one_briefing_a_period")]

    def __str__(self) -> str:
        return self.period.title

    def get_absolute_url(self) -> str:
        return reverse("briefing", args=[self.pk])

    @property
    def period(self) -> Period:
        return Period(self.span, self.first_day)

    @property
    def is_partial(self) -> bool:
        return self.made_at < self.period.end


class Schedule(models.Model):
    span = models.CharField(max_length=10, choices=Span, unique=True)
    next_first_day = models.DateField(null=True)  # of the first period not yet made; null while it is off
    recipients = models.ManyToManyField(User, related_name="+")

    def __str__(self) -> str:
        return self.span
