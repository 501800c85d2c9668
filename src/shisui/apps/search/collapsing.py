"""One result a cluster of reposts, chosen among the copies that match, so a filter still finds its own copy."""

from collections import Counter
from collections.abc import Callable

from django.db import connection

from shisui.apps.catalog.models import Document
from shisui.apps.search.loading import listed, most_trusted_first
from shisui.engine.index.records import Ranking

_MIN_DEPTH = 100
_MAX_DEPTH = 20_000


def collapsed(best: Callable[[int], Ranking], public_only: bool, wanted: int) -> Ranking:
    """The first `wanted` results. The total still counts the reposts that rank below what was read."""
    depth = max(_MIN_DEPTH, 2 * wanted)
    while True:
        ranking = best(depth)
        clusters = _clusters(ranking.ids)
        # A cluster takes the place of its best match.
        places = list(dict.fromkeys((clusters.get(each), None if each in clusters else each) for each in ranking.ids))
        if len(places) >= wanted or depth >= min(ranking.total, _MAX_DEPTH):
            shown = _most_trusted(clusters, {cluster for cluster, _ in places[:wanted]}, public_only)
            ids = [number or shown[cluster] for cluster, number in places[:wanted]]
            return Ranking(ids, ranking.total - len(ranking.ids) + len(places), is_estimate=ranking.is_estimate)
        depth = min(4 * depth, _MAX_DEPTH)


def _clusters(ids: list[int]) -> dict[int, int]:
    statement = f'SELECT id, "cluster" FROM {Document._meta.db_table} WHERE id IN ({listed(ids)})'
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return {number: cluster for number, cluster in cursor.fetchall() if cluster is not None}


def _most_trusted(clusters: dict[int, int], wanted: set[int | None], public_only: bool) -> dict[int | None, int]:
    copies = {number: cluster for number, cluster in clusters.items() if cluster in wanted}
    shown: dict[int | None, int] = {cluster: number for number, cluster in copies.items()}
    sizes = Counter(copies.values())
    if rivals := [number for number, cluster in copies.items() if sizes[cluster] > 1]:
        shown |= {copies[number]: number for number in reversed(most_trusted_first(rivals, public_only))}
    return shown
