"""Words that begin as what is being typed."""

from itertools import islice

from shisui.engine.index.filler import FILLER
from shisui.engine.index.keyword import KeywordIndex
from shisui.engine.index.sounds import names_of, sounds_of, starting
from shisui.engine.lexicon.matching import Lexicon

MAX_COMPLETIONS = 40
_MAX_NAMES_WEIGHED = 500
_MIN_LETTERS = 2


def completions(prefix: str, lexicon: Lexicon, index: KeywordIndex) -> list[str]:
    """The lexicon's names, then the collection's other words, each commonest first. Hidden entries count here."""
    if len(prefix) < (_MIN_LETTERS if prefix.isascii() else 1):
        return []
    names = list(islice(starting(names_of(lexicon), prefix), _MAX_NAMES_WEIGHED))
    if prefix.isascii():
        names += islice(sounds_of(lexicon).starting(prefix), _MAX_NAMES_WEIGHED)
    snapshot = index.snapshot()
    snapshot.expect(names)
    frequency = snapshot.word_frequency
    held = sorted(filter(frequency, names), key=frequency, reverse=True)
    # A number, such as a telephone's, is nobody's idea of a word.
    words = [word for word in index.words_starting(prefix, MAX_COMPLETIONS) if word.isalpha() and word not in FILLER]
    return [word for word in dict.fromkeys([*held, *words]) if word != prefix and len(word) > 1][:MAX_COMPLETIONS]
