"""One thing that a query asks for, with the other names that the lexicon knows for it."""

from dataclasses import dataclass
from functools import lru_cache

from shisui.engine.lexicon.matching import Lexicon
from shisui.engine.text.folding import fold_characters

MAX_KINDS = 12


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    synonyms: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()  # synonyms that are as often something else
    mined: tuple[str, ...] = ()  # what the collection says it stands for
    relatives: tuple[str, ...] = ()  # what it is a kind of, and its own kinds
    is_light: bool = False  # common in questions, whatever they are about

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.text, *self.synonyms, *self.mined)

    @property
    def others(self) -> tuple[str, ...]:
        return (*self.synonyms, *self.doubtful, *self.mined, *self.relatives)


@lru_cache(maxsize=10_000)
def named_term(name: str, lexicon: Lexicon) -> Term:
    """Whoever types 棒子 on a farming site means maize, but a text that says 棒子 may not."""
    entries = lexicon.named(name)
    ambiguous = {fold_characters(each) for entry in entries for each in entry.ambiguous if each != entry.name}
    synonyms = lexicon.synonyms(name)
    parents = [entry.parent for entry in entries if entry.parent]
    kinds = [kind for entry in entries for kind in lexicon.children.get(entry.name, ())[:MAX_KINDS]]
    return Term(
        name,
        synonyms=tuple(each for each in synonyms if each not in ambiguous),
        doubtful=tuple(each for each in synonyms if each in ambiguous),
        relatives=tuple(each for each in map(fold_characters, (*parents, *kinds)) if name not in each),
    )
