"""Limits to start from, in standard units. They are second-hand, and not checked against the standards."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Suggestion(NamedTuple):
    label: StrOrPromise
    low: float | None = None
    high: float | None = None


_FISH, _CHICKS, _ADULTS = _("Fish ponds (GB 11607)"), _("Chicks"), _("Adult poultry")
SUGGESTIONS = {
    "dissolved_oxygen": [Suggestion(_FISH, low=3)],
    "ph": [Suggestion(_FISH, 6.5, 8.5)],
    "ammonia": [Suggestion(_CHICKS, high=10), Suggestion(_ADULTS, high=15)],
    "hydrogen_sulphide": [Suggestion(_CHICKS, high=2), Suggestion(_ADULTS, high=10)],
}
