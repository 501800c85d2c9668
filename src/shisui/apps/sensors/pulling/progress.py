"""What is remembered and reported after readings are stored."""

from typing import Any

from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.storage.tally import Tally


def cursor_at(source: DataSource, place: object) -> dict[str, Any]:
    """Empty if it was saved for another place: how far one folder or table was read says nothing of the next."""
    return dict(source.cursor) if source.cursor.get("place") == place else {}


def save_cursor(source: DataSource, place: object, **cursor: object) -> None:
    source.cursor = {"place": place, **cursor}
    DataSource.objects.filter(pk=source.pk).update(cursor=source.cursor)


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
