from collections.abc import Mapping, Sequence

from shisui.apps.search.indexing import keyword_index
from shisui.apps.search.labels import label, public_filters
from shisui.engine.index.query import parse_query
from shisui.engine.lexicon.loading import current


class Newest:
    """Several look-ups for one page. Ids come bare: the caller checks who sees them, and drops reposts."""

    def __init__(self) -> None:
        self._index, self._visible = keyword_index(), public_filters()

    def ids(self, limit: int, labels: Mapping[str, Sequence[str]], words: str = "") -> list[int]:
        """Those with any of each facet's values."""
        groups = [[label(facet, value) for value in values] for facet, values in labels.items()]
        query = parse_query(words, current())
        return list(self._index.search(query, [*groups, *self._visible], limit, newest_first=True).ids)
