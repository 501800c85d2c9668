"""The one way in for readings, whatever their source."""

import time
from collections import Counter, defaultdict
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from django.db import transaction

from shisui.apps.sensors.models import DataSource, Import
from shisui.apps.sensors.places.channels import channel_for
from shisui.apps.sensors.storage.database import HOUR, note_changes, store
from shisui.apps.sensors.storage.lineup import Lineup
from shisui.apps.sensors.storage.merging import merge
from shisui.apps.sensors.storage.tally import MAX_FAULTS, Tally
from shisui.engine.readings import formulas, runs
from shisui.engine.readings.batch import Batch, Series
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.quantities import guess

__all__ = ["Tally", "record", "take", "text_keys"]

MAX_KEYS = 1000
MAX_AHEAD_MS = 24 * HOUR
_BOUND = ("pk", "formula", "unit", "channel", "channel__quantity", "channel__low", "channel__high")


class _Bound(NamedTuple):
    """A binding and its channel. Hundreds of models would take longer to make than their readings to store."""

    pk: int
    formula: str
    unit: str
    channel: int | None
    quantity: str
    low: float | None
    high: float | None


def take(source: DataSource, batch: Batch) -> Tally:
    """Converts, checks, stores and rolls up. Durable when it returns. Call it outside a transaction."""
    tally = Tally() + Tally(unreadable=len(batch.faults), faults=batch.faults)
    given = [series for series in batch.series if len(series.times)]
    bindings = _bindings(source, {_key(series): batch.units.get(series.key, "") for series in given})
    feeds, channels = [], {}
    for series in given:
        if (bound := bindings.get(_key(series))) is None:
            refusal = runs.too_many_keys(series, MAX_KEYS)
            tally += Tally(unreadable=refusal.total, faults=refusal.faults)
        elif bound.channel:
            convert = conversion(bound.formula, bound.unit, bound.quantity)
            feeds.append(runs.Feed(series, convert, bound.channel, bound.pk))
            channels[bound.channel] = (bound.channel, bound.quantity, bound.low, bound.high)
    lineup = Lineup(channels.values())
    for turn in _turns(feeds):
        run, dropped = _converted(turn)
        tally += dropped + _store(lineup, run)
        if len(run):
            tally += Tally(first=int(run.times.min()), last=int(run.times.max()))
        if dropped.unreadable:  # these add no value, but a run of them is a probe fault
            with (db := store()).writing():
                note_changes(db, np.unique(run.channels[np.isnan(run.values)]).tolist())
    return tally


def text_keys(source: DataSource) -> set[str]:
    with_formula = source.bindings.exclude(formula="").exclude(channel=None).values_list("key", "formula")
    return {key for key, formula in with_formula if formulas.parse(formula).reads_text}


def record(source: DataSource, name: str, tally: Tally) -> Import:
    faults = [[line, reason.replace("\0", "")] for line, reason in tally.faults]
    return Import.objects.create(source=source, name=name.replace("\0", "")[:255], **asdict(tally) | {"faults": faults})


def _key(series: Series) -> str:
    return series.key.replace("\0", "")[:200]


def _bindings(source: DataSource, units: dict[str, str]) -> dict[str, _Bound]:
    def load() -> dict[str, _Bound]:
        return {row[0]: _Bound._make(row[1:]) for row in source.bindings.values_list("key", *_BOUND)}

    bindings = load()
    unknown = [key for key in units if key not in bindings][: max(MAX_KEYS - len(bindings), 0)]
    for key in unknown:
        _bind(source, key, units[key])
    return load() if unknown else bindings


@transaction.atomic
def _bind(source: DataSource, key: str, unit: str) -> None:
    if source.bindings.filter(key=key).exists():  # two pushes may bring the same new key
        return
    guessed = guess(key, unit, source.point.site.kind)
    if not guessed.is_measurement:
        source.bindings.create(key=key)
        return
    name, number = guessed.name, 1
    # Two keys of one source are two probes, however alike their names.
    while source.bindings.filter(channel=(channel := channel_for(source.point, name, guessed.quantity))).exists():
        number += 1
        name = f"{guessed.name[:90]} {number}"
    source.bindings.create(key=key, channel=channel, unit=guessed.unit, doubt=str(guessed.doubt or ""))


def _turns(feeds: list[runs.Feed]) -> list[list[runs.Feed]]:
    """Each in the order of its channels. Where keys share a channel, the earlier is stored first."""
    turns, seen = defaultdict(list), Counter[int]()
    for feed in sorted(feeds, key=lambda feed: feed.channel):
        turns[seen[feed.channel]].append(feed)
        seen[feed.channel] += 1
    return list(turns.values())


def _converted(feeds: list[runs.Feed]) -> tuple[runs.Run, Tally]:
    run = runs.run_of(feeds)
    timely, refusals = runs.refusals(feeds, run, int(time.time() * 1000) + MAX_AHEAD_MS, MAX_FAULTS)
    run, were_repeats = runs.in_order(run if timely.all() else run[timely])
    repeated = int(were_repeats.sum())
    dropped = Tally(repeated=repeated, conflicting=len(were_repeats) - repeated)
    return run, sum((Tally(unreadable=total, faults=faults) for total, faults in refusals), dropped)


def _store(lineup: Lineup, run: runs.Run) -> Tally:
    db, tally, offered = store(), Tally(), len(run)
    while len(run):
        with db.writing():
            merged = merge(db, lineup, run[:offered])
            note_changes(db, merged.changed)
        tally, run = tally + merged.tally, run[len(merged.is_held) :]
        offered = 2 * len(merged.is_held)  # neighbours are loaded in vain for what does not fit
    return tally
