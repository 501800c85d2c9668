"""The one way in for readings, whatever their source."""

import time
from collections import deque
from dataclasses import asdict

from django.db import transaction

from shisui.apps.sensors.models import Binding, Channel, DataSource, Import
from shisui.apps.sensors.places.channels import channel_for
from shisui.apps.sensors.storage.database import HOUR, note_changes, store
from shisui.apps.sensors.storage.merging import merge
from shisui.apps.sensors.storage.tally import MAX_FAULTS, Tally
from shisui.engine.readings import formulas, runs
from shisui.engine.readings.batch import Batch, Series
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.quantities import guess

__all__ = ["Tally", "record", "take", "text_keys"]

MAX_KEYS = 1000
MAX_AHEAD_MS = 24 * HOUR
_TURN_SECONDS = 0.06


def take(source: DataSource, batch: Batch) -> Tally:
    """Converts, checks, stores and rolls up. Durable when it returns. Call it outside a transaction."""
    tally = Tally() + Tally(unreadable=len(batch.faults), faults=batch.faults)
    given = [series for series in batch.series if len(series.times)]
    bindings = _bindings(source, [_key(series) for series in given])
    pending = []
    for series in given:
        if (binding := bindings.get(_key(series))) is None:
            refusal = runs.too_many_keys(series, MAX_KEYS)
            tally += Tally(unreadable=refusal.total, faults=refusal.faults)
        elif binding.channel:
            run, dropped = _converted(series, binding, binding.channel)
            tally += dropped
            if len(run):
                pending.append((binding.channel, run))
    return tally + _store(deque(sorted(pending, key=lambda each: each[0].pk)))


def text_keys(source: DataSource) -> set[str]:
    with_formula = source.bindings.exclude(formula="").exclude(channel=None).values_list("key", "formula")
    return {key for key, formula in with_formula if formulas.parse(formula).reads_text}


def record(source: DataSource, name: str, tally: Tally) -> Import:
    faults = [[line, reason.replace("\0", "")] for line, reason in tally.faults]
    return Import.objects.create(source=source, name=name.replace("\0", "")[:255], **asdict(tally) | {"faults": faults})


def _key(series: Series) -> str:
    return series.key.replace("\0", "")[:200]


def _bindings(source: DataSource, keys: list[str]) -> dict[str, Binding]:
    bindings = {binding.key: binding for binding in source.bindings.select_related("channel")}
    for key in keys:
        if key not in bindings and len(bindings) < MAX_KEYS:
            bindings[key] = _bind(source, key)
    return bindings


@transaction.atomic
def _bind(source: DataSource, key: str) -> Binding:
    DataSource.objects.select_for_update().get(pk=source.pk)  # two pushes may bring the same new key
    if made_meanwhile := source.bindings.filter(key=key).first():
        return made_meanwhile
    guessed = guess(key, site_kind=source.point.site.kind)
    name, number = guessed.name, 1
    # Two keys of one source are two probes, however alike their names.
    while source.bindings.filter(channel=(channel := channel_for(source.point, name, guessed.quantity))).exists():
        number += 1
        name = f"{guessed.name[:90]} {number}"
    return source.bindings.create(key=key, channel=channel, unit=guessed.unit)


def _converted(series: Series, binding: Binding, channel: Channel) -> tuple[runs.Run, Tally]:
    convert = conversion(binding.formula, binding.unit, channel.quantity)
    run = runs.run_of(series, convert(series.raw, series.texts), binding.pk, keeps_text=convert.reads_text)
    timely, refusal = runs.refusals(series, run, int(time.time() * 1000) + MAX_AHEAD_MS, MAX_FAULTS)
    run, were_repeats = runs.in_order(run if timely.all() else run[timely])
    repeated = int(were_repeats.sum())
    return run, Tally(0, repeated, len(were_repeats) - repeated, 0, refusal.total, refusal.faults)


def _store(pending: deque[tuple[Channel, runs.Run]]) -> Tally:
    db, tally = store(), Tally()
    while pending:
        with db.writing():
            changed, deadline = set(), time.monotonic() + _TURN_SECONDS
            while pending:
                channel, run = pending.popleft()
                db.lock(channel.pk)
                merged = merge(db, channel, run)
                tally += merged.tally
                if merged.tally.added:
                    changed.add(channel.pk)
                if len(merged.is_held) < len(run):
                    pending.appendleft((channel, run[len(merged.is_held) :]))
                if time.monotonic() > deadline:
                    break
            note_changes(db, changed)
    return tally
