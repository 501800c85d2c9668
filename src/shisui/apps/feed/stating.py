"""Products as farmers type them, to the lexicon's names."""

import re

from shisui.apps.catalog.classes import class_names
from shisui.engine.extract.prices.products import identify
from shisui.engine.lexicon.classes import Commodity
from shisui.engine.lexicon.entries import Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.text.folding import fold

_WORDS = re.compile(r"[^\W_]+")
_FILLER = re.compile(r"我们|我家|我|主要|养殖|种植|饲养|还有|以及|[养种和与及跟的也还场户]")
_CLASS_ALIASES = {"水果": Commodity.FRUIT, "水产品": Commodity.AQUATIC, "中药材": Commodity.HERBS}


def read_products(typed: str) -> tuple[list[str], list[str]]:
    """The classes and the products in 养猪、苞米 蔬菜. A word that the lexicon lacks is kept as it is."""
    known = {name: name for name in class_names()} | {alias: str(name) for alias, name in _CLASS_ALIASES.items()}
    words = _WORDS.findall(fold(typed))
    names = dict.fromkeys(name for word in words for name in ([word] if word in known else _names_in(word)))
    return [known[name] for name in names if name in known], [name for name in names if name not in known]


def _names_in(word: str) -> list[str]:
    """All of the word must be accounted for, so that 番茄酱 does not become 番茄."""
    if product := identify(word):
        return [product.name]
    for text in (word, _FILLER.sub(" ", word)):
        names, rest = [], text
        for match in current().find(text):
            if entry := next((each for each in match.entries if each.kind is Kind.COMMODITY), None):
                names.append(entry.name)
                rest = rest.replace(match.name, " ", 1)
        if names and not _FILLER.sub("", rest).strip():
            return names
    return [word]
