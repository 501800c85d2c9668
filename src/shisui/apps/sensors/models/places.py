from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from shisui.apps.accounts.models import Organisation


class Site(models.Model):
    class Kind(models.TextChoices):
        HOUSE = "house", _("Livestock house")
        POND = "pond", _("Pond")
        GREENHOUSE = "greenhouse", _("Greenhouse")
        FIELD = "field", pgettext_lazy("site", "Field")

    enterprise = models.ForeignKey(
        Organisation, models.PROTECT, related_name="sites", verbose_name=_("Farm enterprise")
    )
    name = models.CharField(_("Name"), max_length=100)
    kind = models.CharField(_("Kind"), max_length=20, choices=Kind)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["enterprise", "name"], name="one_site_a_name")]

    def __str__(self) -> str:
        return self.name


class Point(models.Model):
    site = models.ForeignKey(Site, models.PROTECT, related_name="points")
    name = models.CharField(_("Name"), max_length=100)
    code = models.CharField(_("Code of the collection point"), max_length=18, unique=True)

    class Meta:
        ordering = ["code"]

    def __str__(self) -> str:
        return self.name


class Channel(models.Model):
    """One series of readings, held in its quantity's standard unit."""

    point = models.ForeignKey(Point, models.PROTECT, related_name="channels")
    name = models.CharField(_("Name"), max_length=100)
    quantity = models.CharField(pgettext_lazy("measured", "Quantity"), max_length=40)
    low = models.FloatField(_("Lowest possible value"), null=True, blank=True)
    high = models.FloatField(_("Highest possible value"), null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["point", "name"], name="one_channel_a_name")]

    def __str__(self) -> str:
        return self.name
