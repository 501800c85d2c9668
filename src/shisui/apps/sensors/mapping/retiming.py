"""A layout that reads the same rows as other times. The readings stored by the old one must not silently stay."""

from typing import Any

from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.storage.queries import source_has_readings


def shifts_stored_readings(source: DataSource, new: dict[str, Any]) -> bool:
    return bool(source.layout and _reads_other_times(source.layout, new) and source_has_readings(source))


def _reads_other_times(saved: dict[str, Any], stated: dict[str, Any]) -> bool:
    from shisui.engine.readings.layouts.layout import layout_of

    old, new = layout_of(saved), layout_of(stated)
    names_its_own_zone = new.zone == new.written_zone != old.written_zone
    were_renamed = not set(old.time_columns) <= set(new.headings or old.time_columns)
    return (
        (old.zone != new.zone and not names_its_own_zone)
        or (None not in (old.date_order, new.date_order) and old.date_order != new.date_order)
        or (set(old.time_columns) != set(new.time_columns) and not were_renamed)
    )
