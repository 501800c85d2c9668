"""What is remembered and reported after readings are stored."""

from typing import Any

from django.db import transaction

from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.storage.tally import Tally

_TABLE_OPTIONS = ("database", "table", "column")  # a mark means nothing under others


def cursor_of(source: DataSource) -> dict[str, Any]:
    """Empty if it was saved for other settings, as it is by a poll that was under way when they were changed."""
    return dict(source.cursor) if source.cursor.get("settings") == _settings(source) or is_pinned(source) else {}


def is_pinned(source: DataSource) -> bool:
    """A pinned cursor outlasts changes of settings, because the rows behind it were written by another clock."""
    if not source.cursor.get("pinned"):
        return False
    options, _layout = source.cursor["settings"]
    return all(options.get(name, "") == source.options.get(name, "") for name in _TABLE_OPTIONS)


@transaction.atomic
def save_cursor(source: DataSource, **cursor: object) -> None:
    row = DataSource.objects.filter(pk=source.pk)
    if any(saved.get("pinned") for saved in row.values_list("cursor", flat=True)):  # perhaps since this poll began
        cursor["pinned"] = True
    source.cursor = {"settings": _settings(source), **cursor}
    row.update(cursor=source.cursor)


def _settings(source: DataSource) -> list[object]:
    return [source.options, source.layout]


def report(source: DataSource, name: str, tally: Tally, *, is_first: bool) -> None:
    """A line among the source's imports for the first reading and for new faults, not for every poll."""
    from shisui.apps.sensors.storage.intake import record

    if not is_first:
        if not (tally.faults or tally.conflicting):
            return
        last = source.imports.filter(name=name[:255]).values_list("faults", "conflicting").first()
        if last == ([list(fault) for fault in tally.faults], tally.conflicting):
            return
    record(source, name, tally)
