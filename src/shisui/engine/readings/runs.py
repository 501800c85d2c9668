"""Converted readings of one channel, as columns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Fault, Numbers, Series, Times

MAX_TEXT = 1000
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Run:
    times: Times
    values: Numbers  # NaN where the formula refused the raw value
    raw: Numbers
    bindings: NDArray[np.int64]
    flags: NDArray[np.uint8]
    texts: NDArray[np.object_] | None = None  # None, whole or in places, where the number says all

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, chosen: slice | NDArray[Any]) -> "Run":
        return Run(*(column if column is None else column[chosen] for column in vars(self).values()))  # type: ignore[arg-type]

    def written(self) -> list[str]:
        """Each raw value as text."""
        texts = [None] * len(self) if self.texts is None else self.texts
        return [f"{raw:.15g}" if text is None else text for text, raw in zip(texts, self.raw.tolist(), strict=True)]

    def repeats(self, other: "Run") -> Mask:
        """Row by row. An equal raw value is enough, since the formula may have changed between the two."""
        same_raw: Mask = self.raw == other.raw
        if self.texts is not None and other.texts is not None:
            same_raw = np.array(self.written(), object) == np.array(other.written(), object)
        same_binding: Mask = self.bindings == other.bindings
        return (same_raw & same_binding) | np.isclose(self.values, other.values, 1e-9, 0)


class Refusal(NamedTuple):
    total: int
    faults: list[Fault]  # the first few


def run_of(series: Series, values: Numbers, binding: int, *, keeps_text: bool) -> Run:
    texts = None
    if series.texts is not None and len(kept := np.flatnonzero(np.isnan(series.raw) | keeps_text)):
        texts = np.full(len(values), None, object)
        texts[kept] = [series.texts[at][:MAX_TEXT].replace("\0", "") for at in kept.tolist()]
    return Run(series.times, values, series.raw, np.full(len(values), binding), np.zeros(len(values), np.uint8), texts)


def refusals(series: Series, run: Run, latest: int, most: int) -> tuple[Mask, Refusal]:
    """Which readings can be stored, and what is wrong with those that have no time or no value."""
    timely = (run.times >= 0) & (run.times <= latest)
    faulty = np.flatnonzero(~timely | np.isnan(run.values))
    faults = []
    for at, text in zip(faulty[:most], run[faulty[:most]].written(), strict=True):
        if timely[at]:
            error = InputError("{key}: no value can be worked out from {text}", key=series.key, text=text[:40])
        elif run.times[at] < 0:
            error = InputError("{key}: the time is before 1970", key=series.key)
        else:
            error = InputError("{key}: the time is over a day ahead; check the device's clock", key=series.key)
        faults.append(Fault(0 if series.lines is None else int(series.lines[at]), str(error)))
    return timely, Refusal(len(faulty), faults)


def too_many_keys(series: Series, limit: int) -> Refusal:
    error = InputError("{key} was left out: a source may have {limit} keys at most", key=series.key[:40], limit=limit)
    return Refusal(len(series.times), [Fault(0, str(error))])


def in_order(run: Run) -> tuple[Run, Mask]:
    """The first reading of each time, oldest first; and for each that was dropped, whether it was a mere repeat."""
    if (run.times[1:] > run.times[:-1]).all():
        return run, np.zeros(0, bool)
    run = run[np.lexsort((np.isnan(run.values), run.times))]  # a value beats a refusal
    is_first = np.diff(run.times, prepend=-1) > 0
    firsts, others = run[is_first], run[~is_first]
    return firsts, others.repeats(firsts[np.searchsorted(firsts.times, others.times)])
