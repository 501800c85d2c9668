from urllib.parse import urlencode

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import User
from shisui.apps.catalog.pending import PendingChange
from shisui.apps.notify.models import Destination
from shisui.apps.subscriptions.rhythms import Rhythm

MAX_NAME_CHARACTERS = 100


def search_page(terms: dict[str, str]) -> str:
    return f"{reverse('search')}?{urlencode(terms | {'sort': 'newest'})}" if terms else reverse("latest")


class Kind(models.TextChoices):
    SEARCH = "search"
    PRICE = "price"


class Subscription(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    terms = models.JSONField()  # the search page's parameters, or the fields of a `Threshold`
    digest = models.CharField(max_length=32)  # of the terms
    name = models.CharField(_("Name"), max_length=MAX_NAME_CHARACTERS)
    rhythm = models.CharField(max_length=10, choices=Rhythm)
    channels = models.JSONField(null=True)  # ids; null follows the topics ticked on each channel
    is_paused = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)  # made or resumed: nothing earlier is news to it
    quiet_until = models.DateTimeField(default=timezone.now)
    beyond = models.JSONField(default=list)  # the series last seen past the threshold
    version = models.IntegerField(default=0)  # of `beyond`, so that only one worker records a crossing

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "digest"], name="one_subscription_a_wish")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("subscription", args=[self.pk])

    def page(self) -> str:
        """The public page of what it follows."""
        if self.kind == Kind.SEARCH:
            return search_page(self.terms)
        if self.terms["series"]:
            return reverse("price-series", args=[self.terms["series"]])
        return f"{reverse('price-product')}?{urlencode({name: self.terms[name] for name in ('product', 'region')})}"


def subscriptions_of(person: User) -> models.QuerySet[Subscription]:
    return Subscription.objects.filter(owner=person)


class PendingDocument(PendingChange):
    """A change that has yet to be matched."""


class Approval(models.Model):
    """When a document that an editor passed was first seen in public."""

    document_id = models.BigIntegerField(primary_key=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.document_id)


class Find(models.Model):
    """What one batch brought a subscription. A row for each document would be millions in a large crawl."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="finds")
    ids = models.JSONField()  # of documents, or of prices
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.ids)


class Sent(models.Model):
    """The articles of one message, to a person's inbox or else to a destination."""

    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", db_index=False)
    destination = models.ForeignKey(Destination, models.CASCADE, null=True, related_name="+", db_index=False)
    documents = models.JSONField()
    copies = models.JSONField()  # the other ids by which those articles are known
    highest = models.BigIntegerField()  # of all these ids, so that older rows need not be read
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["person", "highest"], name="sent_to_inbox"),
            models.Index(fields=["destination", "highest"], name="sent_to_destination"),
        ]

    def __str__(self) -> str:
        return str(self.at)

    def get_absolute_url(self) -> str:
        return reverse("subscription-message", args=[self.pk])
