"""What a person typed, as the things to look for. No input is an error."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from shisui.engine.index.filler import FILLER, LIGHT
from shisui.engine.index.terms import Term, named_term
from shisui.engine.lexicon.entries import Kind
from shisui.engine.lexicon.matching import Lexicon, Match
from shisui.engine.text.folding import fold, without_surrogates
from shisui.engine.text.segmenting import words

MAX_QUERY_CHARACTERS = 500
_QUOTED = r'["“”「『]([^"“”「」『』]+)["“”」』]'
# Inside a running sentence, Chinese quotation marks are punctuation and demand nothing.
_PHRASE = re.compile(rf'"([^"]+)"|(?<![^\s"”」』]){_QUOTED}(?![^\s"“「『])')
# A minus before a digit is a number, and one inside a word is a hyphen.
OPERATOR = re.compile(
    rf"(?<!\S)-(?:{_QUOTED}|(?!site:)([^\W\d]\S*))|(?<![a-z])(-?)site: ?(?:https?://)?([a-z0-9.-]+)[!-~]*"
)
_NAMED_KINDS = (Kind.COMMODITY, Kind.PEST, Kind.INPUT, Kind.SPEECH)


@dataclass(frozen=True, slots=True)
class Query:
    """A result holds every phrase, no excluded word, and at least one of the terms. All are folded."""

    terms: tuple[Term, ...]
    phrases: tuple[str, ...]
    runs: tuple[str, ...]  # stretches with no filler or punctuation, whose neighbouring characters hint at a match
    is_blank: bool = False  # no words were typed, which matches everything
    excluded: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()
    excluded_sites: tuple[str, ...] = ()
    every_word: bool = False  # a result must hold each of `words`, as for a subscription or a feed
    since: int | None = None  # in epoch seconds
    among: tuple[int, ...] | None = None  # ids found by other means, best first, which stand in for the terms

    @property
    def words(self) -> tuple[Term, ...]:
        """The terms that say what it is about."""
        return tuple(term for term in self.terms if not term.is_light) or self.terms

    @property
    def spellings(self) -> tuple[str, ...]:
        """The words that make an entry a result."""
        return tuple(dict.fromkeys(spelling for term in self.words for spelling in term.spellings))

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each for run in self.runs for each in run if not each.isascii()))

    @property
    def highlights(self) -> tuple[str, ...]:
        return (*self.phrases, *self.spellings, *(term.text for term in self.terms if len(term.text) > 1))

    def with_aliases(self, names: Mapping[str, Sequence[str]]) -> "Query":
        """Also look for what the collection says that these stretches of the query stand for."""
        known = {spelling for term in self.terms for spelling in term.spellings}
        mined = {alias: tuple(name for name in meant if name not in known) for alias, meant in names.items()}
        terms = [replace(term, mined=mined.pop(term.text)) if term.text in mined else term for term in self.terms]
        return replace(self, terms=(*terms, *(Term(alias, mined=meant) for alias, meant in mined.items())))


def folded_query(typed: str) -> str:
    return fold(without_surrogates(typed[:MAX_QUERY_CHARACTERS]))


def without_operators(typed: str) -> str:
    return OPERATOR.sub(" ", folded_query(typed)).strip()


def parse_query(typed: str, lexicon: Lexicon) -> Query:
    folded = folded_query(typed)
    operators, folded = OPERATOR.findall(folded), OPERATOR.sub(" ", folded)
    stretches = [_terms(stretch, lexicon) for stretch in re.findall(r"\w+(?:[.-][a-z0-9]+)*", folded)]
    filler = FILLER if any(term.text not in FILLER for terms in stretches for term in terms) else frozenset()
    runs = " ".join("".join(" " if term.text in filler else term.text for term in terms) for terms in stretches)
    return Query(
        terms=tuple(term for terms in stretches for term in terms if term.text not in filler),
        phrases=tuple(phrase.strip() for phrase in map("".join, _PHRASE.findall(folded)) if re.search(r"\w", phrase)),
        runs=tuple(runs.split()),
        is_blank=not folded.strip(),
        excluded=tuple(word for quoted, bare, _, _ in operators if (word := (quoted or bare).strip())),
        sites=tuple(site.strip(".") for _, _, minus, site in operators if site and not minus),
        excluded_sites=tuple(site.strip(".") for _, _, minus, site in operators if minus),
    )


def _terms(stretch: str, lexicon: Lexicon) -> list[Term]:
    """The lexicon's names stay whole; the segmenter, which does not know them, cuts what lies between."""
    terms: list[Term] = []
    done = 0
    for match in lexicon.find(stretch):
        if (
            len(match.name) > 1
            and any(entry.kind in _NAMED_KINDS for entry in match.entries)
            and not _is_chance(match, stretch)
        ):
            terms += [*_plain_terms(stretch[done : match.start]), named_term(match.name, lexicon)]
            done = match.end
    return [*terms, *_plain_terms(stretch[done:])]


def _is_chance(match: Match, stretch: str) -> bool:
    """As 人参 in 工人参加, where the name is the end of one word and the start of the next."""
    if len(match.name) > 2:
        return False
    edges = {0, *accumulate(map(len, words(stretch)))}
    return match.start + 1 in edges and edges.isdisjoint((match.start, match.end))


def _plain_terms(text: str) -> list[Term]:
    return [Term(word, is_light=word in LIGHT) for word in words(text)]
