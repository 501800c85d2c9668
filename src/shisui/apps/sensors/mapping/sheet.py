"""A draft as it stands: the proposal, with what is saved and what the person has changed laid over it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from shisui.apps.sensors.mapping import bindings, kept
from shisui.apps.sensors.mapping.bindings import Choice
from shisui.apps.sensors.mapping.refitting import proposal_for
from shisui.apps.sensors.mapping.retiming import shifts_stored_readings
from shisui.apps.sensors.models import DataSource, Draft, Point
from shisui.apps.sensors.storage.queries import span
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.layout import Column, Proposal
from shisui.engine.readings.quantities import guess


@dataclass
class Row:
    choice: Choice
    column: Column | None  # None for a key that the file does not show
    fault: str = ""


class Doubt(NamedTuple):
    mark: str  # the same in every language, and changes with what is doubted
    texts: list[str]


class Sheet:
    def __init__(self, draft: Draft, point: Point, proposal: Proposal | None = None) -> None:
        """The proposal is given when it is known already."""
        self.draft, self.point = draft, point
        self.saved = bindings.saved_choices(draft.source) if draft.source else {}
        self.channels = {channel.pk: channel for channel in bindings.channels_open_to(point)}
        self.proposal = proposal
        self.fault = ""
        try:
            if draft.file and not proposal:
                self.proposal = proposal_for(kept.path_of(draft.file), draft.layout, draft.stated)
            if self.proposal and len(self.proposal.columns) > bindings.MAX_COLUMNS:
                raise InputError(_("A mapping may have at most 1,000 columns."))
        except InputError as error:
            self.proposal, self.fault = None, explain(error)

    @property
    def is_upload(self) -> bool:
        source = self.draft.source
        return bool(self.draft.file) and (source is None or source.kind == DataSource.Kind.UPLOAD)

    @cached_property
    def rows(self) -> list[Row]:
        columns = {column.key: column for column in self.proposal.columns} if self.proposal else {}
        edited = {key: self._resolved(Choice(**fields)) for key, fields in self.draft.columns.items()}
        settled = self.saved | edited
        proposed = bindings.proposed_choices(self.point, columns.values(), self.saved)
        choices = [edited.get(choice.key, choice) for choice in proposed]
        # What was changed under an earlier layout of an upload is no part of this one.
        others = self.saved if self.is_upload else settled
        choices += [settled[key] for key in others if key not in columns]
        rows = [Row(choice, columns.get(choice.key)) for choice in choices]
        self._find_faults(rows)
        return rows

    def _resolved(self, choice: Choice) -> Choice:
        """A channel that is not this enterprise's, or is gone, leaves a new one to be made."""
        channel = self.channels.get(choice.channel_id or 0)
        return choice.into(channel) if channel else replace(choice, channel_id=None)

    def _find_faults(self, rows: list[Row]) -> None:
        names = {channel.name for channel in self.channels.values() if channel.point_id == self.point.pk}
        users: dict[object, str] = {}
        for row in rows:
            choice = row.choice
            try:
                bindings.check_choice(choice)
            except InputError as error:
                row.fault = explain(error)
            if row.fault or not choice.quantity:
                continue
            if not choice.channel_id and choice.name in names:
                row.fault = _("The point has a channel of this name. Choose it in the list, or give another name.")
            # A key that is not in the file may share a channel: it is what the column used to be called.
            elif row.column or not choice.channel_id:
                other = users.setdefault(choice.channel_id or choice.name, choice.key)
                if other != choice.key:
                    row.fault = _("The column %(key)s goes into this channel already.") % {"key": other}

    @cached_property
    def doubts(self) -> list[Doubt]:
        groups: list[list[InputError | str]] = [[doubt] for doubt in self.proposal.doubts] if self.proposal else []
        groups.append(list(self._doubts_of_units()))
        marks = (hashlib.sha256(repr(list(map(str, group))).encode()).hexdigest()[:16] for group in groups)
        return [Doubt(mark, list(map(explain, group))) for mark, group in zip(marks, groups, strict=True) if group]

    def _doubts_of_units(self) -> Iterator[InputError | str]:
        guessed_before = bindings.doubts_of(self.draft.source) if self.draft.source else {}
        for row in self.rows:
            if row.choice.key in guessed_before and row.choice == self.saved[row.choice.key]:
                yield guessed_before[row.choice.key]
            if row.column and row.choice.key not in self.saved:
                guessed = guess(row.column.heading, row.column.unit, self.point.site.kind)
                if guessed.doubt and (guessed.quantity, guessed.unit) == (row.choice.quantity, row.choice.unit):
                    yield guessed.doubt

    @cached_property
    def changed_with_readings(self) -> list[Choice]:
        """As they are saved."""
        pairs = ((self.saved.get(row.choice.key), row.choice) for row in self.rows if row.choice.quantity)
        return [old for old, new in pairs if old and old != new and old.channel_id and span(old.channel_id)]

    @cached_property
    def shifts_readings(self) -> bool:
        source, proposal = self.draft.source, self.proposal
        return bool(source and proposal and shifts_stored_readings(source, proposal.layout.model_dump(mode="json")))

    @property
    def is_ready(self) -> bool:
        is_settled = all(doubt.mark in self.draft.settled for doubt in self.doubts)
        return not self.fault and is_settled and not any(row.fault for row in self.rows)

    @property
    def is_as_saved(self) -> bool:
        has_same_columns = all(row.choice == self.saved.get(row.choice.key) for row in self.rows)
        return self.is_ready and has_same_columns and not self.shifts_readings
