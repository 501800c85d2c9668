from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from shisui.engine.lexicon.entries import Entry
from shisui.engine.text.folding import fold_characters, without_surrogates


class Match(NamedTuple):
    start: int
    end: int
    name: str  # folded, as it stands in the text
    entries: tuple[Entry, ...]


class Lexicon:
    """Entries, found by any of their names. To add to one: `Lexicon([*lexicon.entries, *more])`."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._named: dict[str, tuple[Entry, ...]] = {}
        for entry in self.entries:
            for name in map(fold_characters, entry.names):
                known = self._named.get(name, ())
                if name and entry not in known:
                    self._named[name] = (*known, entry)
        self._names = list(self._named)
        # A DFA would search a little faster and take ten times as long to build.
        self._automaton = AhoCorasick(
            self._names, MatchKind.LeftmostLongest, store_patterns=False, implementation=Implementation.ContiguousNFA
        )

    def find(self, folded: str) -> list[Match]:
        """The leftmost-longest matches. A Latin name never matches inside a longer Latin word."""
        folded = without_surrogates(folded)
        matches = []
        for index, start, end in self._automaton.find_matches_as_indexes(folded):
            name = self._names[index]
            if not (name.isascii() and _inside_latin_word(folded, start, end)):
                matches.append(Match(start, end, name, self._named[name]))
        return matches

    def starts(self, folded: str) -> dict[str, list[int]]:
        """Where each name that `find` finds begins. Quicker, as it builds no matches."""
        folded = without_surrogates(folded)
        starts: dict[str, list[int]] = {}
        for index, start, end in self._automaton.find_matches_as_indexes(folded):
            name = self._names[index]
            if not (name.isascii() and _inside_latin_word(folded, start, end)):
                starts.setdefault(name, []).append(start)
        return starts

    def named(self, folded_name: str) -> tuple[Entry, ...]:
        return self._named.get(folded_name, ())

    def ancestors(self, entry: Entry) -> list[Entry]:
        """What it is a kind, breed or product of, nearest first: 橙子 and then 柑橘 for 脐橙."""
        line = [entry]
        while name := line[-1].parent:
            named = [each for each in self.named(fold_characters(name)) if each.name == name and each not in line]
            if not named:
                break
            line.append(next((each for each in named if each.kind is entry.kind), named[0]))
        return line[1:]

    def kinds_of(self, name: str) -> list[str]:
        """The standard names of everything under this standard name, at any depth."""
        found = [name]
        for parent in found:
            found += [kind for kind in self.children.get(parent, ()) if kind not in found]
        return found[1:]

    @cached_property
    def children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for entry in self.entries:
            if entry.parent:
                children.setdefault(entry.parent, []).append(entry.name)
        return children

    def synonyms(self, folded_name: str) -> tuple[str, ...]:
        """The other folded names of whatever has this name, standard name first."""
        names = (fold_characters(name) for entry in self.named(folded_name) for name in entry.names)
        return tuple(name for name in dict.fromkeys(names) if name != folded_name)


def _inside_latin_word(text: str, start: int, end: int) -> bool:
    neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
    return any(character.isascii() and character.isalnum() for character in neighbours)
