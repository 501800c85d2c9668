import re

from django.db import models
from django.utils.translation import gettext_lazy as _

from shisui.apps.sources.models import Source

_WORD = re.compile(r"[^\s,，、;；]+")


class Topic(models.Model):
    name = models.CharField(_("Name"), max_length=100, unique=True)
    keywords = models.TextField(_("Keywords"))
    exclusions = models.TextField(_("Exclusions"), blank=True)
    examples = models.TextField(_("Example pages of the topic"), blank=True)
    start_pages = models.TextField(_("Start pages"), blank=True, help_text=_("One address a line."))
    asks_services = models.BooleanField(_("Ask the search services for its keywords"), default=False)
    is_shipped = models.BooleanField(default=False)  # the one on the quality of farm inputs
    paused = models.BooleanField(default=False)
    source = models.OneToOneField(Source, models.SET_NULL, null=True, editable=False, related_name="+")
    searched_at = models.DateTimeField(null=True, editable=False)
    vector = models.JSONField(null=True, editable=False)  # of its example pages, once they are collected
    definition = models.CharField(max_length=64, editable=False)  # a hash of all that decides what is on it
    unscanned_below = models.BigIntegerField(default=0, editable=False)  # the documents that it has yet to see

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def keyword_list(self) -> list[str]:
        return _WORD.findall(self.keywords)

    @property
    def exclusion_list(self) -> list[str]:
        return _WORD.findall(self.exclusions)
