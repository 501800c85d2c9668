"""Labels as people read them."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from shisui.apps.catalog.category_names import category_name
from shisui.apps.catalog.models import Document
from shisui.engine.lexicon.regions import region_name

SCHEME_TITLES = {
    "commodity": _("Class"),
    "product": _("Commodities named"),
    "discipline": _("Discipline"),
    "resource": _("Resource type"),
    "institution": _("Institution"),
    "region": _("Region"),
}


class Shown(NamedTuple):
    scheme: str
    title: object
    values: dict[str, str]  # each with its name
    words: str
    is_confirmed: bool


def path_name(value: str) -> str:
    return " › ".join(map(category_name, value.split("/")))


def shown_labels(document: Document) -> Iterator[Shown]:
    source = document.source
    values = {
        "commodity": {document.commodity: document.commodity_name},
        "product": {name: name for name in document.products},
        "discipline": {document.discipline: path_name(document.discipline)},
        "resource": {document.resource: path_name(document.resource)},
        "institution": {source.institution: category_name(source.institution)},
        "region": {document.region: document.region and region_name(document.region)},
    }
    evidence = {**document.evidence, "institution": source.institution_evidence}
    for scheme, named in values.items():
        if any(named):
            yield Shown(scheme, SCHEME_TITLES[scheme], named, evidence.get(scheme, ""), scheme in document.confirmed)
