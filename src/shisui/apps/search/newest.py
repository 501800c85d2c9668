from collections.abc import Sequence

from shisui.apps.search.indexing import keyword_index
from shisui.apps.search.labels import label, public_filters
from shisui.apps.search.outage import noting_outage
from shisui.engine.index.query import parse_query
from shisui.engine.lexicon.loading import current


class Newest:
    """Several look-ups for one page. Ids come bare: the caller checks who sees them, and drops reposts."""

    def __init__(self) -> None:
        self._index, self._visible = keyword_index(), public_filters()

    def labelled(self, facet: str, values: Sequence[str], limit: int) -> list[int]:
        """Those with any of the values."""
        with noting_outage():
            return self._index.newest_labelled([[label(facet, value) for value in values], *self._visible], limit)
        return []

    def holding(self, phrase: str, limit: int) -> list[int]:
        query = parse_query(f'"{phrase}"', current())
        with noting_outage():
            return self._index.search(query, self._visible, limit, newest_first=True).ids
        return []
