"""Builds a new index beside the one in use, which goes on answering and taking changes until the swap."""

from collections.abc import Callable

from shisui.apps.search.damage import IndexFaultError, faults_raised
from shisui.apps.search.generations import Generation, remove_unused
from shisui.apps.search.indexing import BATCH, fill, index_lock, index_pending, journal, rebuild_lock, write
from shisui.apps.sources.batches import batched
from shisui.engine.errors import InputError
from shisui.engine.index.keyword import KeywordIndex

_FEW_CHANGES = 200


def rebuild_index(advance: Callable[[int], object] = lambda count: None) -> None:
    """`advance` is told each number of documents read."""
    try:
        with rebuild_lock(), faults_raised():
            _build_and_swap(advance)
    except IndexFaultError as error:
        raise InputError(f"the new index could not be written: {error}") from error
    index_pending()


def _build_and_swap(advance: Callable[[int], object]) -> None:
    with index_lock():
        remove_unused()
        generation = Generation.new()
        journal().write_bytes(b"")
    index = generation.opened()
    while count := fill(generation, index, BATCH):
        advance(count)
    backlog = None
    while True:
        with index_lock():
            ids = sorted(set(map(int, journal().read_bytes().split())))
            # The last changes are written under the lock, so that none slips in before the swap.
            if len(ids) <= _FEW_CHANGES or (backlog and len(ids) >= backlog):
                _write_all(index, ids)
                generation.put_in_use()
                remove_unused()
                journal().unlink()
                return
            journal().write_bytes(b"")
        _write_all(index, ids)
        backlog = len(ids)


def _write_all(index: KeywordIndex, ids: list[int]) -> None:
    for batch in batched(ids, BATCH):
        write(index, batch)
