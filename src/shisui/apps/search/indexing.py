"""The one index writer. Any process may take the lock, index what is pending, and let go."""

import logging
from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from shisui.apps.accounts.background import in_background
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import among, kept_documents
from shisui.apps.search import back_end
from shisui.apps.search.damage import IndexFaultError, empty_index, faults_raised, guarded, is_sound
from shisui.apps.search.generations import Generation, index_folder, remove_unused
from shisui.apps.search.labels import entry_of
from shisui.apps.search.models import PendingDocument
from shisui.apps.search.outage import noting_outage
from shisui.apps.sources.batches import batched
from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.keyword import KeywordIndex

BATCH = 5000
_BACKGROUND_FILL = 1000  # fewer, so that a change does not wait long behind them
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class IndexState:
    is_complete: bool
    pending: int  # changes that wait to be indexed
    problem: str = ""  # why it cannot be reached

    @property
    def is_reachable(self) -> bool:
        return not self.problem


def keyword_index() -> KeywordIndex:
    """For reading. It never waits and never builds: a missing or damaged index finds nothing until it has healed.

    While the cluster is away its methods raise `IndexUnavailableError`, which pages and the API turn into a 503.
    """
    generation = Generation.in_use()
    return guarded(generation).for_reading() if generation else empty_index()


def index_is_complete() -> bool:
    generation = Generation.in_use()
    if generation and KeywordIndex.exists(generation.folder):
        return not (generation.unfilled_below or generation.is_suspect)
    return not kept_documents().exists()


def index_state() -> IndexState:
    """Asks the cluster, if there is one, and changes nothing."""
    pending, generation = PendingDocument.objects.count(), Generation.in_use()
    try:
        if cluster := back_end.cluster():
            cluster.names_starting(back_end.own_names())
            if generation and not is_sound(generation):
                return IndexState(False, pending)
    except IndexUnavailableError as error:
        return IndexState(False, pending, str(error))
    return IndexState(index_is_complete(), pending)


def index_pending() -> None:
    """On return, every change made before the call is searchable, or else the cluster is away and they wait."""
    last = PendingDocument.objects.order_by("pk").last()
    while _take_turn(BATCH, up_to=last.pk if last else 0):
        pass


def indexing_in_background(pause_seconds: float = 0.5) -> AbstractContextManager[None]:
    return in_background(lambda: _take_turn(_BACKGROUND_FILL), pause_seconds)


def write(index: KeywordIndex, ids: Collection[int]) -> None:
    """Make the index agree with the database about these documents."""
    # A query for each few hundred: a cursor left open meanwhile would stop SQLite from emptying its log.
    batches = (among(kept_documents(), numbers) for numbers in batched(sorted(ids), 250))
    index.replace(ids, (entry_of(document) for batch in batches for document in batch))


def fill(generation: Generation, index: KeywordIndex, most: int) -> int:
    """Add the next documents that it lacks, and say how many."""
    below = generation.unfilled_below
    if not below:
        return 0
    # Dropped ones are left out later: asking for the status here would make SQLite sort the whole table each time.
    ids = list(Document.objects.filter(pk__lt=below).order_by("-pk").values_list("pk", flat=True)[:most])
    if ids:
        write(index, ids)
    generation.filled_down_to(ids[-1] if len(ids) == most else 0)
    return len(ids)


def index_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "index.lock")


def rebuild_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "reindex.lock")


def journal() -> Path:
    """Exists during a rebuild, and lists the documents that changed meanwhile."""
    return index_folder() / "keyword.changed"


def _take_turn(most_filled: int, up_to: int | None = None) -> bool:
    """Whether anything was done."""
    with noting_outage(), index_lock():
        _clear_up_killed_rebuild()
        generation = _sound_generation()
        try:
            with faults_raised():
                index = guarded(generation).opened()
                index.check()
                return bool(_index_changes(index, up_to) + fill(generation, index, most_filled))
        except IndexFaultError:
            guarded.cache_clear()
            if is_sound(generation):
                raise
            _start_again(generation)
            return True
    return False


def _sound_generation() -> Generation:
    generation = Generation.in_use()
    if not generation or (generation.is_suspect and not is_sound(generation)):
        return _start_again(generation)
    generation.acquit()
    return generation


def _start_again(damaged: Generation | None) -> Generation:
    if damaged:
        logger.warning("The index is missing or damaged, and is being built again")
    covered = PendingDocument.objects.order_by("pk").last()
    with faults_raised():
        generation = Generation.new()
    generation.put_in_use()
    with suppress(Timeout), rebuild_lock().acquire(blocking=False):
        remove_unused()
    if covered and not journal().exists():  # filling will read these anyway
        rows = PendingDocument.objects.filter(pk__lte=covered.pk)
        while PendingDocument.objects.filter(pk__in=rows.values("pk")[:BATCH]).delete()[0]:
            pass
    return generation


def _index_changes(index: KeywordIndex, up_to: int | None) -> int:
    pending = PendingDocument.objects.order_by("pk")
    if up_to is not None:
        pending = pending.filter(pk__lte=up_to)
    changes = dict(pending.values_list("pk", "document_id")[:BATCH])
    if ids := set(changes.values()):
        write(index, ids)
        if journal().exists():
            with journal().open("a", encoding="ascii") as file:
                file.write("".join(f"\n{number}" for number in ids))
        PendingDocument.objects.filter(pk__in=changes).delete()
    return len(changes)


def _clear_up_killed_rebuild() -> None:
    if journal().exists():
        with suppress(Timeout), rebuild_lock().acquire(blocking=False):
            remove_unused()
            journal().unlink()
