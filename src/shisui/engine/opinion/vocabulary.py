"""The words that the judge listens for: those of `data/`, and the lexicon's feeds, drugs and animals."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from shisui.engine.lexicon.classes import Commodity
from shisui.engine.lexicon.entries import Entry, Kind
from shisui.engine.lexicon.loading import built_in
from shisui.engine.lexicon.matching import Lexicon
from shisui.engine.lexicon.parsing import parse_entries

_DATA = Path(__file__).parent / "data"
_FILES = ("subjects.txt", "faults.txt", "framing.txt")


class Cue(StrEnum):
    """What a word tells. The data files explain each beside its words."""

    INPUT = auto()
    CROP_INPUT = auto()
    DRUGS = auto()
    DRUG = auto()
    BANNED = auto()
    ADULTERANT = auto()
    CONTAMINANT = auto()
    EGG = auto()
    ANIMAL = auto()
    FIRM = auto()
    HUMAN = auto()
    ELSEWHERE = auto()
    NOTHING = auto()
    FAKE = auto()
    FAKE_PREFIX = auto()
    POOR_PREFIX = auto()
    SUBSTANDARD = auto()
    HARM = auto()
    PRESENT = auto()
    USED = auto()
    RECALL = auto()
    PENALTY = auto()
    CRIME = auto()
    GOUGING = auto()
    FINDING = auto()
    REPORTING = auto()
    CHECK = auto()
    WIDE = auto()
    NEGATION = auto()
    CLEAR = auto()
    DENIAL = auto()
    RUMOUR = auto()
    UNREAL = auto()
    AIM = auto()
    EXPLAINING = auto()
    LOOKING_BACK = auto()
    TALLY = auto()
    CAMPAIGN = auto()
    ADVICE = auto()


class Word(NamedTuple):
    start: int
    end: int
    cue: Cue
    sure: bool  # not marked ?


def words_in(folded: str) -> list[Word]:
    """In order. A word with several cues comes once for each."""
    return [
        Word(match.start, match.end, Cue(entry.topic), not entry.ambiguous)
        for match in _vocabulary().find(folded)
        for entry in match.entries
    ]


def cues_in(folded: str, among: frozenset[Cue]) -> set[str]:
    """Which of a few cues a text has. Far quicker than `words_in`."""
    part = _part(among)
    return {entry.topic for name in part.starts(folded) for entry in part.named(name)}


@cache
def _part(cues: frozenset[Cue]) -> Lexicon:
    return Lexicon(entry for entry in _entries() if entry.topic in cues)


@cache
def _vocabulary() -> Lexicon:
    return Lexicon(_entries())


@cache
def _entries() -> list[Entry]:
    own = {(name, cue): sure for name, cue, sure in _own_words()}
    taken = {name for name, cue in own if cue is not Cue.EGG}
    borrowed = {(name, cue): sure for name, cue, sure in _lexicon_words() if name not in taken}
    return [
        Entry(name, kind=Kind.TERM, ambiguous=() if sure else (name,), topic=cue)
        for (name, cue), sure in (own | borrowed).items()
    ]


def _own_words() -> Iterator[tuple[str, Cue, bool]]:
    for file in _FILES:
        for line in parse_entries((_DATA / file).read_text(encoding="utf-8"), Kind.TERM):
            cue = Cue(line.name.replace(" ", "_"))
            for word in line.aliases:
                sure = word not in line.ambiguous
                yield word, cue, sure
                if cue is Cue.BANNED:
                    yield from ((name, cue, sure and plain) for name, plain in _other_names(word))


def _other_names(substance: str) -> Iterator[tuple[str, bool]]:
    lexicon = built_in()
    for standard in (substance, *lexicon.kinds_of(substance)):
        for entry in lexicon.named(standard.lower()):
            yield from ((name, name not in entry.ambiguous) for name in entry.names if name != substance)


def _lexicon_words() -> Iterator[tuple[str, Cue, bool]]:
    for entry in built_in().entries:
        if entry.topic == "veterinary":
            yield from ((name, Cue.DRUG, False) for name in entry.names)  # they turn up in sprouts and people too
        elif entry.topic in ("feeds", "additives"):
            # People eat bran and take supplements too, so only compound feeds and meals are surely for animals.
            plain = (name for name in entry.names if name not in entry.ambiguous)
            yield from ((name, Cue.INPUT, name.endswith(("料", "粕"))) for name in plain)
        elif entry.kind is Kind.COMMODITY and entry.commodity in (Commodity.LIVESTOCK, Commodity.AQUATIC):
            yield from ((name, Cue.ANIMAL, True) for name in entry.names if name not in entry.ambiguous)
