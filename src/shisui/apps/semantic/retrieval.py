"""What search asks of the spaces. With none built, nothing changes. Ids come bare: the caller checks who sees them."""

from collections.abc import Sequence

from django.db.models.functions import Left

from shisui.apps.catalog.visibility import among, public_copies
from shisui.apps.semantic.folders import spaces_folder
from shisui.engine.index.semantic.related import related_words
from shisui.engine.index.semantic.storage import open_index

_READ_DOCUMENTS = 12
_READ_CHARACTERS = 200


def rerank(typed: str, ids: list[int], scores: list[float]) -> list[int]:
    """The same ids, best first. `scores` are their keyword scores."""
    index = open_index(spaces_folder())
    return index.rerank(typed, ids, scores) if index else ids


def nearest(typed: str, limit: int) -> list[int]:
    index = open_index(spaces_folder())
    return index.nearest(typed, limit) if index else []


def related_documents(document_id: int, limit: int) -> list[int]:
    index = open_index(spaces_folder())
    return index.related(document_id, limit) if index else []


def related_searches(typed: str, limit: int, best: Sequence[int] = ()) -> list[str]:
    """Words of the best results, or else of the nearest documents. Only those that are public at this moment count."""
    index = open_index(spaces_folder())
    if index is None:
        return []
    ids = best[: 2 * _READ_DOCUMENTS] if best[_READ_DOCUMENTS:] else index.closest(typed, 3 * _READ_DOCUMENTS)
    openings = among(public_copies(), ids).values_list("pk", "title", Left("text", _READ_CHARACTERS))
    texts = {number: f"{title}\n{opening}" for number, title, opening in openings}
    return related_words(index.space, typed, [texts[each] for each in ids if each in texts][:_READ_DOCUMENTS], limit)
