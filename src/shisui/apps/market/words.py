"""The words under which a listing is found."""

from collections.abc import Iterator

from shisui.apps.market.models import ListingVersion
from shisui.engine.lexicon.entries import Entry, Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.text.folding import fold

MAX_TERMS = 8
_GOODS = (Kind.COMMODITY, Kind.INPUT)


def words_of(version: ListingVersion) -> str:
    """Its names and approval number, what its product is a kind of, and the diseases that it mentions."""
    goods = goods_and_kinds_in(version.title)
    diseases = _entries_in(f"{version.title} {version.description}", (Kind.PEST,))
    names = (version.title, version.maker, version.approval_key, *(entry.name for entry in (*goods, *diseases)))
    return " ".join(dict.fromkeys(fold(name) for name in names if name))


def goods_in(title: str) -> list[Entry]:
    return _entries_in(title, _GOODS)


def goods_and_kinds_in(title: str) -> list[Entry]:
    """Each product that it names, followed by what that is a kind of."""
    return [each for entry in goods_in(title) for each in (entry, *current().ancestors(entry))]


def terms_of(query: str) -> list[list[str]]:
    """Each thing that a query asks for, as its spellings."""
    pieces = dict.fromkeys(piece for word in fold(query).split() for piece in _pieces(word) if piece)
    return [spellings_of(piece) for piece in list(pieces)[:MAX_TERMS]]


def spellings_of(folded: str) -> list[str]:
    """The word and its standard names: 苞米 is also looked for as 玉米."""
    return list(dict.fromkeys([folded, *(fold(entry.name) for entry in current().named(folded))]))


def _pieces(word: str) -> Iterator[str]:
    position = 0
    for match in current().find(word):
        yield word[position : match.start]
        yield match.name
        position = match.end
    yield word[position:]


def _entries_in(text: str, kinds: tuple[Kind, ...]) -> list[Entry]:
    return [entry for match in current().find(fold(text)) for entry in match.entries if entry.kind in kinds]
