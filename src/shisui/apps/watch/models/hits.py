from django.db import models

from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import Document
from shisui.apps.sources.models import Page
from shisui.apps.watch.models.events import Event, Severity
from shisui.apps.watch.models.topics import Topic


class Hit(models.Model):
    """A document that is on a topic, and what it was found to say."""

    topics = models.ManyToManyField(Topic, related_name="hits")
    document = models.OneToOneField(Document, models.PROTECT, related_name="+")
    page = models.ForeignKey(Page, models.PROTECT, null=True, related_name="+")  # the version that was judged
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="hits")
    at = models.DateTimeField(db_index=True)  # when it was published, or else collected
    title = models.CharField(max_length=200, blank=True)  # a copy, so that searching reads no document
    site = models.CharField(max_length=255, blank=True)
    region = models.CharField(max_length=10, blank=True)
    stance = models.CharField(max_length=20)
    severity = models.PositiveSmallIntegerField(choices=Severity, null=True)
    kinds = models.JSONField(default=list)
    sentences = models.JSONField(default=list)
    names = models.JSONField(default=dict)  # lists of firms, products, substances, places and numbers
    failures = models.JSONField(default=list)  # the failed rows of its spot checks
    # Once an event cites `page`, a newer version is recorded beside it.
    later_page = models.ForeignKey(Page, models.PROTECT, null=True, related_name="+")
    later_stance = models.CharField(max_length=20, blank=True)
    entered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    corrected_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # no scan may change its stance

    class Meta:
        ordering = ["at", "id"]
        # They hold all that the overview counts and the list filters by, so neither reads a wide row.
        indexes = [
            models.Index(fields=["at", "stance", "region", "site", "severity"], name="hit_figures"),
            models.Index(fields=["at", "title"], name="hit_titles"),
            models.Index(fields=["site", "at", "stance"], name="hits_by_site"),
            models.Index(fields=["region", "at", "stance"], name="hits_by_region"),
        ]

    def __str__(self) -> str:
        return str(self.document)
