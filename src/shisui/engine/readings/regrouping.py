"""A file comes in order of time, but a table keyed by channel takes readings faster one channel after another."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

import numpy as np

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Batch, Series

MOST_HELD = 12_000_000  # readings, of 24 bytes each
BATCH_READINGS = 400_000


def by_key(batches: Iterable[Batch]) -> Iterator[Batch]:
    """The same readings, each key's still in order. The first key's are not held up, and nor are faults."""
    held: dict[str, list[Series]] = {}
    units: dict[str, str] = {}
    first, count = None, 0
    try:
        for batch in batches:
            units, passing = batch.units | units, []
            for series in batch.series:
                first = series.key if first is None else first
                if series.key == first or series.texts is not None:  # texts would take too much memory
                    passing.append(series)
                else:
                    held.setdefault(series.key, []).append(series)
                    count += len(series.times)
            yield Batch(passing, batch.faults, units)
            if count >= MOST_HELD:
                yield from _released(held, units)
                held, count = {}, 0
    except InputError:  # what was read before the fault still counts
        yield from _released(held, units)
        raise
    yield from _released(held, units)


def _released(held: dict[str, list[Series]], units: dict[str, str]) -> Iterator[Batch]:
    pieces, count = [], 0
    for series in chain.from_iterable(held.values()):
        pieces.append(series)
        if (count := count + len(series.times)) >= BATCH_READINGS:
            yield Batch(_joined(pieces), units=units)
            pieces, count = [], 0
    if pieces:
        yield Batch(_joined(pieces), units=units)


def _joined(pieces: list[Series]) -> list[Series]:
    joined = []
    for key, group in groupby(pieces, lambda series: series.key):
        _, times, raw, _, lines = zip(*group, strict=True)
        numbered = None if lines[0] is None else np.concatenate(lines)
        joined.append(Series(key, np.concatenate(times), np.concatenate(raw), lines=numbered))
    return joined
