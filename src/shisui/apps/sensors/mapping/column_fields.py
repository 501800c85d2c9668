"""The fields of one page of columns. A draft keeps what is typed even when it is wrong, and the sheet says why."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict

from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from shisui.apps.sensors.mapping.bindings import LONGEST, MAX_COLUMNS, Choice, proposed_choices
from shisui.apps.sensors.mapping.sheet import Sheet
from shisui.apps.sensors.models.places import quantity_name
from shisui.engine.readings.layouts.layout import Column
from shisui.engine.readings.quantities import OTHER, QUANTITIES

PAGE = 20  # which keeps a page light, and within Django's limit of fields


def page_of(index: int) -> str:
    return str(index // PAGE + 1)


def target_of(choice: Choice) -> str:
    return str(choice.channel_id or ("new" if choice.quantity else "ignore"))


def targets(sheet: Sheet) -> list[tuple[str, str]]:
    named = (
        (str(pk), f"{channel.name if channel.point_id == sheet.point.pk else channel.full_name} {channel.unit}".strip())
        for pk, channel in sheet.channels.items()
    )
    return [("ignore", _("Ignore it")), ("new", _("A new channel")), *named]


def quantities() -> list[tuple[str, str]]:
    return [(key, quantity_name(quantity)) for key, quantity in QUANTITIES.items()]


class Options:
    """Written once for all of a page's lists, which a widget would take a second to do."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.html = format_html_join("", '<option value="{}">{}</option>', pairs)

    def selecting(self, value: str) -> SafeString:
        start = format_html('<option value="{}"', value)
        return SafeString(self.html.replace(start, f"{start} selected", 1))


def take_columns(sheet: Sheet, posted: QueryDict) -> None:
    """Only what differs is kept, so that the rest still follows the proposal when the layout changes."""
    shown = {row.choice.key: row.choice for row in sheet.rows}
    by_mark = {mark_of(key): key for key in shown}
    for mark in posted.getlist("column"):
        if (key := by_mark.get(mark)) is not None:
            choice = _typed(sheet, key, mark, posted)
            if choice != shown[key]:
                sheet.draft.columns[key] = asdict(choice)


def _typed(sheet: Sheet, key: str, mark: str, posted: QueryDict) -> Choice:
    target, name, quantity, unit, formula = (
        _text(posted, f"{field}-{mark}") for field in ("target", "name", "quantity", "unit", "formula")
    )
    if target == "ignore":
        return Choice(key)
    if channel := sheet.channels.get(int(target) if target.isdecimal() else 0):
        return Choice(key, unit=unit, formula=formula).into(channel)
    return Choice(key, quantity if quantity in QUANTITIES else OTHER, name, None, unit, formula)


def take_new_key(sheet: Sheet, posted: QueryDict) -> bool:
    key, settled = _text(posted, "new_key")[: LONGEST["key"]], {row.choice.key: row.choice for row in sheet.rows}
    if not key or key in settled or len(settled) >= MAX_COLUMNS:
        return False
    sheet.draft.columns[key] = asdict(proposed_choices(sheet.point, [Column(key, key, "", [])], settled)[0])
    return True


def mark_of(key: str) -> str:
    """A browser changes the line breaks in a field's name or value, and a heading may have some."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def _text(posted: QueryDict, name: str) -> str:
    return posted.get(name, "").replace("\0", "").strip()[: max(LONGEST.values()) + 1]
