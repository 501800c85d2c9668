from typing import TypeAlias

from django.db import models
from django.urls import reverse
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import Organisation
from shisui.engine.readings.measures import OTHER, QUANTITIES, Quantity


def quantity_name(quantity: Quantity) -> str:
    """In the reader's language."""
    return quantity.english if get_language() == "en" else quantity.name


class SiteKind(models.TextChoices):  # the API's schema names a type by its class
    HOUSE = "house", _("Livestock house")
    POND = "pond", _("Pond")
    GREENHOUSE = "greenhouse", _("Greenhouse")
    FIELD = "field", pgettext_lazy("site", "Field")


class Site(models.Model):
    Kind: TypeAlias = SiteKind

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

    def get_absolute_url(self) -> str:
        return reverse("sensor-site", args=[self.pk])


class Point(models.Model):
    site = models.ForeignKey(Site, models.PROTECT, related_name="points")
    name = models.CharField(_("Name"), max_length=100)
    code = models.CharField(_("Code of the collection point"), max_length=18, unique=True)

    class Meta:
        ordering = ["code"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sensor-point", args=[self.pk])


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

    def get_absolute_url(self) -> str:
        return reverse("sensor-channel", args=[self.pk])

    @property
    def measure(self) -> Quantity:
        return QUANTITIES[self.quantity]

    @property
    def unit(self) -> str:
        """Empty for pH, which is written without one."""
        return "" if self.measure.unit == "pH" else self.measure.unit

    @property
    def quantity_name(self) -> str:
        return quantity_name(self.measure)

    @property
    def full_name(self) -> str:
        return f"{self.point.site} · {self.point} · {self.name}"

    def shown(self, value: float) -> str:
        """The number without its unit, to as many decimals as the quantity is measured to."""
        return f"{value:z.10g}" if self.quantity == OTHER else f"{value:z.{self.measure.decimals}f}"
