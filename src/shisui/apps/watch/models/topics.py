from django.db import models
from django.utils.translation import gettext_lazy as _


class Topic(models.Model):
    name = models.CharField(_("Name"), max_length=100, unique=True)
    keywords = models.TextField(_("Keywords"))
    exclusions = models.TextField(_("Exclusions"), blank=True)
    examples = models.TextField(_("Example pages of the topic"), blank=True)
    is_shipped = models.BooleanField(default=False)  # the one on the quality of farm inputs
    paused = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
