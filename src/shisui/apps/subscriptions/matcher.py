"""Many searches against some entries, with no index. One pass over a text finds every word that any of them wants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ahocorasick_rs import AhoCorasick, Implementation

from shisui.apps.search.labels import is_under, label
from shisui.engine.index.fields import LATIN_WORD
from shisui.engine.index.query import Query
from shisui.engine.index.records import Entry
from shisui.engine.text.folding import fold, without_surrogates

# A sign is something that an entry has: a label, or one of these and a text.
_LATIN, _PAIR, _PHRASE, _UNDER = "latin=", "pair=", "phrase=", "under="
_SITE = label("site", "")
_ANYTHING = "*"


@dataclass(frozen=True, slots=True)
class Rule:
    groups: tuple[frozenset[str], ...]  # a match has a sign of each
    barred: frozenset[str]


def rule_of(query: Query, filters: Iterable[Iterable[str]]) -> Rule:
    groups = [
        *([_phrase(phrase)] for phrase in query.phrases),
        *(map(_word, term.spellings) for term in query.words),
        *([[_UNDER + site for site in query.sites]] if query.sites else []),
        *filters,
    ]
    barred = [*map(_word, query.excluded), *(_UNDER + site for site in query.excluded_sites)]
    return Rule(tuple(map(frozenset, groups or [[_ANYTHING]])), frozenset(barred))


class Matcher:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = list(rules)
        self._wanted = signs = {sign for rule in self._rules for group in (*rule.groups, rule.barred) for sign in group}
        self._pairs, self._phrases = _Finder(_PAIR, signs), _Finder(_PHRASE, signs)
        self._sites = _texts(_UNDER, signs)
        self._above: dict[str, list[str]] = {}

    def matching(self, entries: Iterable[Entry]) -> Iterator[tuple[Rule, set[int]]]:
        """Each rule that any of them meets, with their ids."""
        having: dict[str, set[int]] = defaultdict(set)
        for entry in entries:
            for sign in self._signs(entry) & self._wanted:
                having[sign].add(entry.id)

        def with_any(signs: frozenset[str]) -> set[int]:
            found = [having[sign] for sign in signs if sign in having]
            return found[0] if len(found) == 1 else set().union(*found)

        for rule in self._rules:
            if (met := set.intersection(*map(with_any, rule.groups))) and (met := met - with_any(rule.barred)):
                yield rule, met

    def _signs(self, entry: Entry) -> set[str]:
        signs = {_ANYTHING, *entry.labels}
        for part in (entry.title, entry.text):
            folded = fold(without_surrogates(part))
            signs.update(_LATIN + word for word in LATIN_WORD.findall(folded))
            signs.update(self._pairs.within(folded), self._phrases.within("".join(folded.split())))
        for host in (name.removeprefix(_SITE) for name in entry.labels if name.startswith(_SITE)):
            if host not in self._above:
                self._above[host] = [_UNDER + site for site in self._sites if is_under(host, [site])]
            signs.update(self._above[host])
        return signs


class _Finder:
    def __init__(self, form: str, signs: Iterable[str]) -> None:
        texts = _texts(form, signs)
        self._signs = [form + text for text in texts]
        self._automaton = AhoCorasick(texts, store_patterns=False, implementation=Implementation.ContiguousNFA)

    def within(self, text: str) -> list[str]:
        return [self._signs[found[0]] for found in self._automaton.find_matches_as_indexes(text, overlapping=True)]


def _texts(form: str, signs: Iterable[str]) -> list[str]:
    return [sign.removeprefix(form) for sign in signs if sign.startswith(form)]


def _word(word: str) -> str:
    """As the index's `exactly`: a Latin word is whole, and only a longer Chinese one may be spaced out."""
    if LATIN_WORD.fullmatch(word):
        return _LATIN + word
    return _PAIR + word if len(word) == 2 else _phrase(word)


def _phrase(text: str) -> str:
    return _PHRASE + "".join(text.split())
