import re
from dataclasses import fields
from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from shisui.apps.sources.compression import decompress
from shisui.apps.sources.indexes import Indexable
from shisui.engine.extract.hints import Hints
from shisui.engine.web.urls import MAX_URL_CHARACTERS

MAX_DELAY_SECONDS = 3600
MAX_PAGES = 10_000_000


class Visibility(models.TextChoices):
    PUBLISHED = "published", _("Published")
    REVIEW = "review", _("Held for review")
    INTERNAL = "internal", _("Internal")


class Source(models.Model):
    class Kind(models.TextChoices):
        WEBSITE = "website", _("Web site")
        TOPIC = "topic", _("Topic crawl")
        IMPORT = "import", _("Imported file")
        WATCH = "watch", _("Watched topic")  # always internal; `more_sites` holds its start pages
        OWN = "own", _("The centre's own")

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.WEBSITE)
    name = models.CharField(_("Name"), max_length=200, blank=True)
    url = models.CharField(_("Address"), max_length=MAX_URL_CHARACTERS, blank=True)
    visibility = models.CharField(
        _("Who sees its documents"), max_length=20, choices=Visibility, default=Visibility.PUBLISHED
    )
    full_text = models.BooleanField(
        _("Show visitors the full text"),
        default=False,
        help_text=_("Only if you may republish it. Otherwise visitors get an excerpt and a link."),
    )
    keep_all = models.BooleanField(
        _("Keep everything"), default=False, help_text=_("Also keep the articles that are not about agriculture.")
    )
    delay_seconds = models.FloatField(
        _("Seconds between requests"),
        default=1.0,
        validators=[MinValueValidator(0), MaxValueValidator(MAX_DELAY_SECONDS)],
    )
    max_pages = models.PositiveIntegerField(
        _("Most pages in one run"), default=1000, validators=[MinValueValidator(1), MaxValueValidator(MAX_PAGES)]
    )
    interval_hours = models.PositiveIntegerField(
        _("Hours between runs"),
        default=24,
        validators=[MaxValueValidator(24 * 366)],
        help_text=_("With 0, it is collected only when you ask."),
    )
    institution = models.CharField(_("Kind of institution"), max_length=20, blank=True)
    institution_evidence = models.CharField(max_length=200, blank=True)  # empty when a person chose it
    region = models.CharField(_("Region"), max_length=10, blank=True)
    unit = models.CharField(
        _("Unit of prices"), max_length=20, blank=True, help_text=_("For prices that state none, such as 元/斤.")
    )
    market = models.CharField(_("Market"), max_length=100, blank=True, help_text=_("For prices that name none."))
    title_selector = models.CharField(_("CSS selector of the title"), max_length=200, blank=True)
    date_selector = models.CharField(_("CSS selector of the date"), max_length=200, blank=True)
    body_selector = models.CharField(_("CSS selector of the body"), max_length=200, blank=True)
    records_selector = models.CharField(_("CSS selector of the table or its rows"), max_length=200, blank=True)
    records_path = models.CharField(
        _("JSON path of the rows"), max_length=200, blank=True, help_text=_("Keys joined by dots, such as data.list.")
    )
    columns = models.CharField(
        _("What the columns hold"),
        max_length=500,
        blank=True,
        help_text=_("In order, such as 品名,最低价,最高价,日期; or by heading, such as p1=最低价."),
    )
    more_sites = models.TextField(
        _("Other sites of this source"), blank=True, help_text=_("One a line. They must be public.")
    )
    include = models.TextField(
        _("Only these addresses"),
        blank=True,
        help_text=_("One a line, such as */jcyj/*. The start page is always read."),
    )
    exclude = models.TextField(_("Never these addresses"), blank=True, help_text=_("One a line, such as */bbs/*."))
    max_depth = models.PositiveIntegerField(_("Most links from the start page"), null=True, blank=True)
    headers = models.TextField(
        _("Request headers"), blank=True, help_text=_("One a line, as Name: value. Sent only to the source's own site.")
    )
    proxy = models.CharField(_("Proxy"), max_length=500, blank=True, help_text=_("As http://host:port."))
    request_body = models.TextField(
        _("POST body"), blank=True, help_text=_("For an interface that needs one, such as current={page}&limit=200.")
    )
    first_page = models.PositiveIntegerField(
        _("First page number"), default=1, help_text=_("Used where the address or the body holds {page}.")
    )
    last_page = models.PositiveIntegerField(_("Last page number"), null=True, blank=True)
    keywords = models.TextField(_("Keywords of the topic"), blank=True, help_text=_("Separated by spaces."))
    examples = models.TextField(_("Example pages of the topic"), blank=True, help_text=_("One address a line."))
    max_pages_per_site = models.PositiveIntegerField(_("Most pages of one site in a topic crawl"), default=100)
    paused = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                "url",
                Indexable("request_body"),
                Indexable("keywords"),
                condition=~models.Q(url=""),
                name="one_source_an_address",
            ),
            models.UniqueConstraint(fields=["name"], condition=models.Q(kind="import"), name="one_import_a_name"),
            models.UniqueConstraint(fields=["kind"], condition=models.Q(kind="own"), name="one_own_source"),
            models.CheckConstraint(
                condition=~models.Q(kind="watch") | models.Q(visibility="internal"), name="watching_is_internal"
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.url.partition("://")[2].rstrip("/")

    def get_absolute_url(self) -> str:
        return reverse("source", args=[self.pk])

    @property
    def hints(self) -> Hints:
        stated = {field.name: getattr(self, field.name) for field in fields(Hints)}
        columns = re.split("[,，、]", self.columns) if self.columns else []
        return Hints(**stated | {"columns": tuple(column.strip() for column in columns)})

    @property
    def is_crawled(self) -> bool:
        """A watched topic has no address of its own. What is entered by hand has neither that nor a schedule."""
        return bool(self.url or (self.kind == self.Kind.WATCH and self.interval_hours))

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    def schedule_next_run(self) -> None:
        self.due_at = timezone.now() + timedelta(hours=self.interval_hours) if self.interval_hours else None
        self.save(update_fields=["due_at"])


class Page(models.Model):
    """One version of a page, as it was sent. It is not masked, so it is never shown or exported."""

    source = models.ForeignKey(Source, models.PROTECT, related_name="pages")
    url = models.CharField(max_length=MAX_URL_CHARACTERS)
    fetched_at = models.DateTimeField(default=timezone.now)
    content_type = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64)
    first_part = models.ForeignKey("self", models.PROTECT, null=True, related_name="later_parts")  # of a split article
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return self.url

    @property
    def content(self) -> bytes:
        return decompress(self.compressed)


class Episode(models.Model):
    """A spell of trouble that the administrators have been told of. It is removed when the source recovers."""

    source = models.OneToOneField(Source, models.CASCADE, related_name="+")
    began_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.source} since {self.began_at}"


class Reprocessing(models.Model):
    """A request to read a source's stored pages again, and how far it has got."""

    source = models.OneToOneField(Source, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    last_page_id = models.BigIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    unreadable = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.source)
