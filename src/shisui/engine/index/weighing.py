"""How much each token of a query counts."""

from collections import defaultdict

from shisui.engine.index.query import Query
from shisui.engine.index.snapshot import Token, tokens_of

CHARACTER = 1.2
PAIR = 0.5
BRIDGE = 0.6  # for a pair that spans two words
LATIN_WORD = 1.5
STANDARD_NAME_CHARACTER = 0.6
LIGHT = 0.1
TITLE = 1.4
_USUAL_CHARACTERS = 8


def token_weights(query: Query) -> dict[Token, float]:
    weights: dict[Token, float] = defaultdict(float)
    # In a long question single characters match by chance, so pairs count for more.
    by_form = {"characters": CHARACTER, "pairs": PAIR * _length(query), "words": LATIN_WORD}
    for term in query.terms:
        characters = [Token("characters", each) for each in term.text if not each.isascii()]
        for token in dict.fromkeys([*tokens_of(term.text), *characters]):
            weights[token] += by_form[token.form] * (LIGHT if term.is_light else 1)
    for run in query.runs:
        for token in tokens_of(run):
            weights.setdefault(token, by_form[token.form] * BRIDGE)
    # 白菜软腐病 for 烂疙瘩 also leads to 甘蓝软腐病.
    for character in "".join(term.synonyms[0] for term in query.terms if term.synonyms):
        if not character.isascii():
            weights.setdefault(Token("characters", character), STANDARD_NAME_CHARACTER)
    return weights


def title_weight(query: Query) -> float:
    """A few keywords name a subject, as a title does. A long question is answered in the text."""
    return TITLE / _length(query)


def _length(query: Query) -> float:
    return float((max(len(query.characters), 2) / _USUAL_CHARACTERS) ** 0.5)
