from collections.abc import Mapping, Sequence

from shisui.apps.search.indexing import keyword_index
from shisui.apps.search.labels import label, public_filters
from shisui.engine.index.query import parse_query
from shisui.engine.lexicon.loading import current


def newest_ids(limit: int, labels: Mapping[str, Sequence[str]], words: str = "") -> list[int]:
    """Those with any of each facet's values. Ids come bare: the caller checks who sees them, and drops reposts."""
    groups = [[label(facet, value) for value in values] for facet, values in labels.items()]
    query = parse_query(words, current())
    return list(keyword_index().search(query, [*groups, *public_filters()], limit, newest_first=True).ids)
