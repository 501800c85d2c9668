"""A proposal for a file that a saved layout should fit."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.fitting import fit
from shisui.engine.readings.layouts.layout import Layout, Proposal, layout_of
from shisui.engine.readings.layouts.proposing import propose
from shisui.engine.readings.layouts.reading import table_for
from shisui.engine.readings.layouts.zones import DEFAULT_ZONE

_HEADER = {"header_row", "header_rows", "units_row"}


def proposal_for(path: Path, saved: dict[str, Any] | None, stated: dict[str, Any]) -> Proposal:
    """What the person states comes first, then the saved layout. If that no longer fits, they must confirm it."""
    return _remembered(path, json.dumps([saved, stated]), get_language())


@lru_cache(maxsize=16)
def _remembered(path: Path, settings: str, _language: str | None) -> Proposal:
    """A kept file never changes, and a person previews it many times."""
    saved, stated = json.loads(settings)
    if not saved:
        return propose(path, **stated)
    layout = layout_of(saved)
    if stated.keys() & {"table", *_HEADER}:
        return _afresh(path, layout, stated)
    try:
        table = table_for(path, layout)
        fitted = fit(table, layout)
    except InputError as error:
        proposal = _afresh(path, layout, stated)
        proposal.questions["saved"] = InputError(_("The file does not fit the saved mapping. {cause}"), cause=error)
        return proposal
    fields = fitted.layout.model_dump() | {"table": table.name} | stated
    proposal = _with_headings(path, fields, fitted.names)
    proposal.layout.units = layout.units | proposal.layout.units
    return proposal


def _with_headings(path: Path, fields: dict[str, Any], headings: list[str]) -> Proposal:
    """The notes above the header may have grown or shrunk."""
    with suppress(InputError):
        if (proposal := propose(path, **fields)).headings == headings:
            return proposal
    return propose(path, **{name: value for name, value in fields.items() if name not in _HEADER})


def _afresh(path: Path, saved: Layout, stated: dict[str, Any]) -> Proposal:
    was_chosen = saved.zone != (saved.written_zone or DEFAULT_ZONE)
    return propose(path, **{"missing": saved.missing, "zone": saved.zone if was_chosen else None} | stated)
