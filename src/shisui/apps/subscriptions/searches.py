"""A search as it is saved: the search page's parameters."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from shisui.apps.search.facets import FACETS
from shisui.apps.search.options import chosen_in
from shisui.apps.sources.models import Source, Visibility
from shisui.engine.index.query import MAX_QUERY_CHARACTERS, parse_query
from shisui.engine.lexicon.loading import current
from shisui.engine.text.folding import without_surrogates

MAX_VALUE_CHARACTERS = 253  # the longest host name


def terms_in(parameters: Mapping[str, object]) -> dict[str, str]:
    """How far back a search looks means nothing for what is yet to come, so that is left out."""
    chosen = {name: _tidy(value, MAX_VALUE_CHARACTERS) for name, value in chosen_in(parameters).items()}
    terms = {"q": _tidy(parameters.get("q") or "", MAX_QUERY_CHARACTERS)} | chosen
    return {name: value for name, value in terms.items() if value and name != "since"}


def filters_in(terms: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in terms.items() if name != "q"}


def check(terms: Mapping[str, str]) -> None:
    query = parse_query(terms.get("q", ""), current())
    if not (query.words or query.is_blank):
        raise ValidationError(_("This search has no words to look for."))


def required_words(terms: Mapping[str, str]) -> list[str]:
    query = parse_query(terms.get("q", ""), current())
    return list(dict.fromkeys([*query.phrases, *(term.text for term in query.words)]))


def name_of(terms: Mapping[str, str]) -> str:
    names = [terms["q"]] if "q" in terms else []
    for facet in FACETS:
        if value := terms.get(facet.parameter):
            is_secret = facet.parameter == "source" and value not in _open_sources()
            names.append(str(facet.title if is_secret else facet.names([value]).get(value) or value))
    return " · ".join(names) or _("All articles")


def _open_sources() -> set[str]:
    return set(map(str, Source.objects.filter(visibility=Visibility.PUBLISHED).values_list("pk", flat=True)))


def _tidy(value: object, most_characters: int) -> str:
    return " ".join(without_surrogates(str(value)[:most_characters]).replace("\0", "").split())
