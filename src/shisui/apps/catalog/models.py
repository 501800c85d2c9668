from datetime import time

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from shisui.apps.sources.models import Page, Source
from shisui.engine.lexicon.classes import Commodity
from shisui.engine.web.urls import MAX_URL_CHARACTERS

EXCERPT_CHARACTERS = 200
MAX_TITLE_CHARACTERS = 500
MAX_PINNED = 10  # shown at once
LATEST_FIRST = ("-listed_at", "id")  # many share a day, and pages would overlap if ties were left to the database
COMMODITY_NAMES = {
    Commodity.GRAIN.value: _("Grain"),
    Commodity.VEGETABLES.value: _("Vegetables"),
    Commodity.FRUIT.value: _("Fruit"),
    Commodity.LIVESTOCK.value: _("Livestock"),
    Commodity.AQUATIC.value: _("Aquatic products"),
    Commodity.HERBS.value: _("Medicinal herbs"),
    Commodity.FOREST.value: _("Forest products"),
    Commodity.FLOWERS.value: _("Flowers"),
    Commodity.OTHER.value: pgettext_lazy("class", "Other"),
}


class Status(models.TextChoices):
    """Kept, or the reason why not."""

    KEPT = "kept", _("Kept")
    OFF_TOPIC = "off_topic", _("Not about agriculture")
    OTHER_TOPIC = "other_topic", _("Not on the source's topic")
    NAVIGATION = "navigation", _("Navigation page")
    DATA = "data", _("Prices or listings, with no article")
    SPAM = "spam", _("Spam")
    EMPTY = "empty", _("No text")
    NOINDEX = "noindex", _("The page asks not to be indexed")
    REJECTED = "rejected", _("Dropped by an editor")


class OwnClass(models.Model):
    """A class of commodity that the centre has added to the eight."""

    name = models.CharField(max_length=50, unique=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Document(models.Model):
    source = models.ForeignKey(Source, models.PROTECT, related_name="documents", db_index=False)
    key = models.CharField(max_length=MAX_URL_CHARACTERS)
    url = models.CharField(max_length=MAX_URL_CHARACTERS, blank=True)
    page = models.ForeignKey(Page, models.PROTECT, null=True, related_name="+", db_index=False)
    status = models.CharField(max_length=20, choices=Status)
    reviewed = models.BooleanField(default=False)  # a person set the status, so no job may change it
    edited_at = models.DateTimeField(null=True)  # a person changed it, so no job may
    link_is_dead = models.BooleanField(default=False)
    has_attachments = models.BooleanField(default=False)  # spares most documents a query
    pinned = models.BooleanField(default=False)
    has_farm_data = models.BooleanField(default=False)  # prices, listings or a farming attachment: never off-topic
    agricultural = models.BooleanField()
    score = models.FloatField()
    commodity = models.CharField(max_length=50, blank=True)
    product = models.TextField(blank=True)  # several, joined by |
    discipline = models.CharField(max_length=50, blank=True)
    resource = models.CharField(max_length=50, blank=True)
    region = models.CharField(max_length=10, blank=True)
    evidence = models.JSONField(default=dict)  # by field, the words that decided it
    unsure = models.BooleanField(default=False)
    confirmed = models.JSONField(default=list)  # the label fields that a person set, which no job may change
    confirmed_at = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)  # midnight when only the day is known
    collected_at = models.DateTimeField(default=timezone.now)
    listed_at = models.DateTimeField()  # its place among the latest: never unknown, and never in the future
    cluster = models.BigIntegerField(null=True)  # shared by the copies of one article
    repost_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)  # their head
    taken_down = models.BooleanField(default=False)  # dropped with its copies, those yet to come too
    fingerprint = models.BinaryField(default=b"")
    publisher = models.TextField(blank=True)
    number = models.TextField(blank=True)
    title = models.TextField(blank=True)
    text = models.TextField()  # last, so that SQLite reads the other columns without reading through it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "source"], name="one_document_a_key")]
        indexes = [
            models.Index(fields=["status", *LATEST_FIRST, "source", "reviewed", "repost_of"], name="latest"),
            models.Index(
                fields=["status", "commodity", *LATEST_FIRST, "source", "reviewed", "repost_of"], name="latest_of_class"
            ),
            models.Index(fields=["source", "status", "reviewed"], name="of_source"),
            models.Index(fields=["cluster"], condition=models.Q(cluster__isnull=False), name="copies"),
            models.Index(fields=["source", "cluster"], condition=models.Q(cluster__isnull=False), name="copied"),
            models.Index(fields=["-listed_at"], condition=models.Q(pinned=True), name="pinned"),
            models.Index(fields=["status", "id"], condition=models.Q(unsure=True), name="unsure"),
            models.Index(fields=["confirmed_at"], condition=models.Q(confirmed_at__isnull=False), name="confirmed"),
        ]

    def __str__(self) -> str:
        return self.title or " ".join(self.text[:200].split())[:30] or self.key

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.pk])

    @property
    def is_kept(self) -> bool:
        return self.status == Status.KEPT

    @property
    def commodity_name(self) -> str:
        return str(COMMODITY_NAMES.get(self.commodity, self.commodity))

    @property
    def products(self) -> list[str]:
        return self.product.split("|") if self.product else []

    @property
    def published(self) -> str | None:
        if self.published_at is None:
            return None
        moment = timezone.localtime(self.published_at)
        return (moment.date() if moment.time() == time.min else moment).isoformat()

    @property
    def searched_text(self) -> str:
        attachments = self.attachments.all() if self.has_attachments else ()
        return "\n".join([self.text, *(f"{each.name}\n{each.text}" for each in attachments)])

    @property
    def excerpt(self) -> str:
        cut = len(self.text) > EXCERPT_CHARACTERS
        return self.text[:EXCERPT_CHARACTERS].rstrip() + "…" * cut

    @property
    def teaser(self) -> str:
        """For lists, where a table's cells would run together: the excerpt's prose, or else the table's headings."""
        lines = self.excerpt.split("\n")
        table = next((number for number, line in enumerate(lines) if "\t" in line), len(lines))
        if table:
            return " ".join(lines[:table])
        return gettext("Table: %(headings)s") % {"headings": "、".join(filter(None, lines[0].split("\t")))}


class Mark(models.Model):
    """One key of a fingerprint, and the latest document to be filed under it."""

    id = models.IntegerField(primary_key=True)
    document_id = models.BigIntegerField()

    def __str__(self) -> str:
        return str(self.id)


class Attachment(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="attachments", db_index=False)
    url = models.CharField(max_length=MAX_URL_CHARACTERS)
    page = models.ForeignKey(Page, models.PROTECT, related_name="+", db_index=False)
    name = models.TextField(blank=True)
    text = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["document", "url"], name="one_attachment_an_address")]

    def __str__(self) -> str:
        return self.name or self.url.rpartition("/")[2]
