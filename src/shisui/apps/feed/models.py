from django.db import models
from django.utils import timezone

from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import Document


class Profile(models.Model):
    """What a member has said of their line of business."""

    person = models.OneToOneField(User, models.CASCADE, related_name="+")
    classes = models.JSONField(default=list)
    products = models.JSONField(default=list)  # standard names, or as typed where the lexicon has none
    region = models.CharField(max_length=6, blank=True)
    erased_at = models.DateTimeField(null=True)  # a read from before it, still on its way, is not stored

    def __str__(self) -> str:
        return "、".join([*self.classes, *self.products])

    @classmethod
    def of(cls, person: User) -> "Profile":
        return cls.objects.filter(person=person).first() or cls(person=person)


class Act(models.TextChoices):
    READ = "read"
    SAVED = "saved"
    UNWANTED = "unwanted"


class Trace(models.Model):
    """The last time that a member read an article, saved it, or turned it down."""

    person = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    act = models.CharField(max_length=10, choices=Act)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at", "-id"]
        constraints = [models.UniqueConstraint(fields=["person", "act", "document"], name="one_trace_an_act")]

    def __str__(self) -> str:
        return f"{self.act} {self.document_id}"
