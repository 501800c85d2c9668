"""The ways to narrow a search, with how many results each leaves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from django.utils.translation import gettext_lazy as _

from shisui.apps.catalog.category_names import category_name
from shisui.apps.catalog.classes import class_names
from shisui.apps.catalog.label_names import SCHEME_TITLES
from shisui.apps.search.labels import path_of
from shisui.apps.search.searching import Search
from shisui.apps.sources.models import Source
from shisui.engine.lexicon.regions import own_name

MAX_CHOICES = 12
_CHINA = "CN"
_sorted_counts: WeakKeyDictionary[Search, dict[str, dict[str, int]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Choice:
    value: str
    name: str
    count: int
    is_chosen: bool


@dataclass(frozen=True)
class Facet:
    parameter: str
    title: object
    names: Callable[[list[str]], Mapping[str, object]] = lambda values: {}
    newest_first: bool = False

    def counts(self, search: Search) -> dict[str, int]:
        return _by_facet(search).get(self.parameter, {})

    def choices(self, search: Search, most: int = MAX_CHOICES) -> list[Choice]:
        """The chosen value, then those one step narrower than it."""
        counts, chosen = self.counts(search), search.chosen.get(self.parameter)
        narrower = [value for value in counts if self.parent(value) == chosen and value != _CHINA]
        narrower.sort(key=str if self.newest_first else counts.__getitem__, reverse=True)
        return self.named([*([chosen] if chosen in counts else []), *narrower[:most]], counts, chosen)

    def named(self, values: list[str], counts: Mapping[str, int], chosen: str | None = None) -> list[Choice]:
        names = self.names(values) if values else {}
        return [Choice(value, str(names.get(value, value)), counts[value], value == chosen) for value in values]

    def parent(self, value: str) -> str | None:
        return _parent(self.parameter, value)


@lru_cache(maxsize=16_384)
def _parent(facet: str, value: str) -> str | None:
    """Provinces stand beside the other countries, which saves nearly everyone a step."""
    broader = [step for step in path_of(facet, value)[:-1] if step != _CHINA]
    return broader[-1] if broader else None


def _by_facet(search: Search) -> dict[str, dict[str, int]]:
    """Sorted once a search, as there may be thousands of labels."""
    if search not in _sorted_counts:
        facets = _sorted_counts[search] = {}
        for name, count in search.label_counts.items():
            facet, value = name.split(":", 1)
            facets.setdefault(facet, {})[value] = count
    return _sorted_counts[search]


def _category_names(values: list[str]) -> dict[str, object]:
    return {value: category_name(value.rpartition("/")[2]) for value in values}


def _source_names(values: list[str]) -> dict[str, object]:
    return {str(each.pk): each for each in Source.objects.filter(pk__in=values)}


SITE = Facet("site", _("Site"))
FACETS = (
    Facet("commodity", SCHEME_TITLES["commodity"], lambda values: class_names()),
    Facet("product", _("Commodity")),
    Facet("discipline", SCHEME_TITLES["discipline"], _category_names),
    Facet("resource", SCHEME_TITLES["resource"], _category_names),
    Facet("region", SCHEME_TITLES["region"], lambda codes: {code: own_name(code) for code in codes}),
    Facet("institution", SCHEME_TITLES["institution"], _category_names),
    Facet("source", _("Source"), _source_names),
    SITE,
    Facet("year", _("Year"), newest_first=True),
    Facet("month", _("Month"), newest_first=True),
)
