"""What gathering hears from the apps below. Every command loads this, so it imports little."""

from shisui.apps.catalog.signals import documents_changed
from shisui.apps.collect.models import Run
from shisui.apps.collect.signals import run_finished
from shisui.apps.sources.models import Source
from shisui.apps.watch.models import PendingScan, Topic


def connect() -> None:
    documents_changed.connect(_note_changes)
    run_finished.connect(_follow_run)


def _note_changes(ids: list[int], dropped: list[int] | None = None, **_: object) -> None:
    PendingScan.note([*ids, *(dropped or ())])


def _follow_run(run: Run, **_: object) -> None:
    """A topic's example pages may have arrived."""
    if run.source.kind == Source.Kind.WATCH and (topic := Topic.objects.filter(source=run.source).first()):
        from shisui.apps.watch.gathering.crawling import follow_definition

        follow_definition(topic)
