"""What is indexed of an entry. Its title and its text are each indexed as characters, pairs and Latin words."""

import re
from collections.abc import Sequence

from shisui.engine.index.aliases import mined_aliases
from shisui.engine.index.records import Entry
from shisui.engine.text.folding import fold
from shisui.engine.text.segmenting import words

# Raise this when the fields or their contents change: an index of another format is rebuilt from the database.
FORMAT = 4
PARTS = ("title", "text")
OPENING_CHARACTERS = 40  # a text says first what it is about
LATIN_WORD = re.compile(r"[a-z]+|[0-9]+(?:\.[0-9]+)?")
SAMPLE_ONE_IN = 32  # huge sets of results are counted on this share of the entries
_SCATTER = 0.6180339887498949  # the golden ratio spreads ids evenly, whatever their pattern


def terms_of(entry: Entry) -> dict[str, Sequence[str]]:
    """Each field's values. The back end cuts those of pairs into pairs, and words and characters at the spaces."""
    title, text = fold(entry.title), fold(entry.text)
    fields = {
        "labels": entry.labels,
        "sample": ["in"] if entry.id * _SCATTER % 1 < 1 / SAMPLE_ONE_IN else [],
        "opening_pairs": [text[:OPENING_CHARACTERS]],
        # Only for suggestions. Scoring by Chinese words adds nothing to characters and pairs, and cutting is dear.
        "lead_words": [" ".join(words(f"{title} {text[:OPENING_CHARACTERS]}"))],
        "aliases": [f"{alias}={name}" for alias, name in mined_aliases(title, text)],
    }
    for part, folded in zip(PARTS, (title, text), strict=True):
        fields[f"{part}_words"] = [" ".join(LATIN_WORD.findall(folded))]
        fields[f"{part}_pairs"] = [folded]
        # Tantivy's own n-grams all sit at position 0, so spaced-out characters serve the phrases.
        fields[f"{part}_characters"] = [" ".join(folded)]
    return fields
