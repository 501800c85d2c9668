"""One short transaction of a correction. Running it twice changes nothing."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shisui.apps.sensors.models import Binding, Channel, Correction
from shisui.apps.sensors.storage import exclusions, rows
from shisui.apps.sensors.storage.database import note_changes, store
from shisui.apps.sensors.storage.dialects import Store
from shisui.apps.sensors.storage.lineup import Lineup
from shisui.apps.sensors.storage.merging import STORED_AT_ONCE, merge, refresh
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.runs import Run

Kind = Correction.Kind
_PREVIEWED = 5


class Step(NamedTuple):
    until: int
    affected: int = 0
    failed: int = 0


class Previewed(NamedTuple):
    time: int
    raw: str
    before: float | None
    after: float | None


def step(correction: Correction) -> Step:
    db, channel = store(), correction.channel
    channels = sorted({channel.pk, correction.target_id or channel.pk})
    with db.writing():
        db.lock(*channels)
        if correction.kind in (Kind.EXCLUDE, Kind.RESTORE):
            exclusions.change(
                db, channel.pk, correction.start, correction.end, excluded=correction.kind == Kind.EXCLUDE
            )
        run = rows.load(db, channel.pk, max(correction.start, correction.done_until), correction.end, STORED_AT_ONCE)
        done = Step(int(run.times[-1]) + 1 if len(run) == STORED_AT_ONCE else correction.end)
        if correction.kind in (Kind.RECOMPUTE, Kind.MOVE, Kind.DELETE):
            run = run[run.bindings == (correction.binding_id or 0)]
        if not len(run):
            return done
        failed = 0
        if correction.kind == Kind.RECOMPUTE:
            run = _recomputed(run, correction, channel)
            rows.save(db, run, replacing=True)
            failed = int(np.isnan(run.values).sum())
        elif correction.kind == Kind.DELETE:
            rows.delete(db, channel.pk, run)
        elif correction.kind == Kind.MOVE and correction.target:
            failed = _move(db, _recomputed(run, correction, correction.target), channel, correction.target)
        refresh(db, _lineup(channel), run)
        note_changes(db, channels)
    return Step(done.until, len(run) - failed, failed)


def preview(binding: Binding, channel: Channel, start: int, end: int) -> list[Previewed]:
    """What the binding's formula and unit would make of its first few readings in a period."""
    run = rows.of_binding(store(), channel.pk, binding.pk, start, end, _PREVIEWED)
    values = (
        np.where(np.isnan(each.values), np.array(None), each.values)
        for each in (run, _recomputed(run, binding, channel))
    )
    return list(map(Previewed, run.times.tolist(), run.written(), *values))


def _lineup(channel: Channel) -> Lineup:
    return Lineup([(channel.pk, channel.quantity, channel.low, channel.high)])


def _recomputed(run: Run, by: Binding | Correction, channel: Channel) -> Run:
    convert = conversion(by.formula, by.unit, channel.quantity)
    return replace(run, values=convert(run.raw, run.written() if convert.reads_text else None))


def _move(db: Store, run: Run, channel: Channel, target: Channel) -> int:
    """Returns how many stay behind, because the target has another value for their time."""
    run, staying = replace(run, channels=np.full(len(run), target.pk)), 0
    while len(run):
        is_held = merge(db, _lineup(target), run).is_held
        rows.delete(db, channel.pk, run[np.flatnonzero(is_held)])
        run, staying = run[len(is_held) :], staying + int((~is_held).sum())
    return staying
