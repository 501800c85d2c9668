"""Converted readings of any number of channels, as columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Fault, Numbers, Series, Times
from shisui.engine.readings.conversion import Conversion

MAX_TEXT = 1000
Mask = NDArray[np.bool_]
Texts = NDArray[np.object_] | None


@dataclass(frozen=True)
class Run:
    channels: NDArray[np.int64]
    times: Times
    values: Numbers  # NaN where the formula refused the raw value
    raw: Numbers
    bindings: NDArray[np.int64]
    flags: NDArray[np.uint8]
    texts: Texts = None  # None, whole or in places, where the number says all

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
            have_texts = np.not_equal(self.texts, np.array(None)) & np.not_equal(other.texts, np.array(None))
            same_raw = np.where(have_texts, self.texts == other.texts, same_raw)
        same_binding: Mask = self.bindings == other.bindings
        return (same_raw & same_binding) | np.isclose(self.values, other.values, 1e-9, 0)


class Feed(NamedTuple):
    """A series, and where it goes."""

    series: Series
    convert: Conversion
    channel: int
    binding: int


class Refusal(NamedTuple):
    total: int
    faults: list[Fault]  # the first few


def run_of(feeds: Sequence[Feed]) -> Run:
    """One after another."""
    lengths = [len(feed.series.times) for feed in feeds]
    raw = np.concatenate([feed.series.raw for feed in feeds], dtype=np.float64)
    texts = [_kept_texts(feed) for feed in feeds]
    return Run(
        np.repeat([feed.channel for feed in feeds], lengths),
        np.concatenate([feed.series.times for feed in feeds]),
        _values(feeds, raw, np.array(lengths)),
        raw,
        np.repeat([feed.binding for feed in feeds], lengths),
        np.zeros(sum(lengths), np.uint8),
        _joined_texts(texts, lengths),
    )


def joined(*runs: Run) -> Run:
    *numbers, texts = zip(*(vars(run).values() for run in runs), strict=True)
    return Run(*map(np.concatenate, numbers), texts=_joined_texts(texts, list(map(len, runs))))  # type: ignore[misc]


def refusals(feeds: Sequence[Feed], run: Run, latest: int, most: int) -> tuple[Mask, list[Refusal]]:
    """Which readings of the feeds' run can be stored, and what is wrong with those that have no time or no value."""
    timely = (run.times >= 0) & (run.times <= latest)
    faulty = np.flatnonzero(~timely | np.isnan(run.values))
    starts = np.cumsum([0, *(len(feed.series.times) for feed in feeds)])
    edges, found = np.searchsorted(faulty, starts), []
    for number in np.flatnonzero(np.diff(edges)).tolist():
        own = faulty[edges[number] : edges[number + 1]]
        shown = zip(own[:most], run[own[:most]].written(), strict=True)
        faults = [_fault(feeds[number].series, at - starts[number], text, latest) for at, text in shown]
        found.append(Refusal(len(own), faults))
    return timely, found


def too_many_keys(series: Series, limit: int) -> Refusal:
    error = InputError("{key} was left out: a source may have {limit} keys at most", key=series.key[:40], limit=limit)
    return Refusal(len(series.times), [Fault(0, str(error))])


def in_order(run: Run) -> tuple[Run, Mask]:
    """Of a run ordered by channel, the first reading of each time, oldest first.

    Also, for each that was dropped, whether it was a mere repeat.
    """
    if _moves_on(run).all():
        return run, np.zeros(0, bool)
    run = run[np.lexsort((np.isnan(run.values), run.times, run.channels))]  # a value beats a refusal
    is_first = np.concatenate([[True], _moves_on(run)])
    firsts = run[is_first]
    return firsts, run[~is_first].repeats(firsts[np.cumsum(is_first)[~is_first] - 1])


def _moves_on(run: Run) -> Mask:
    moves: Mask = (run.times[1:] > run.times[:-1]) | (run.channels[1:] != run.channels[:-1])
    return moves


def _values(feeds: Sequence[Feed], raw: Numbers, lengths: NDArray[np.int64]) -> Numbers:
    """Series that are converted alike are converted together."""
    alike = defaultdict(list)
    for at, (series, convert, _, _) in enumerate(feeds):
        alike[id(convert), series.texts is not None and convert.reads_text].append(at)
    values, starts = np.empty_like(raw), np.cumsum(lengths) - lengths
    for (_, reads_text), group in alike.items():
        texts = [text for at in group for text in feeds[at].series.texts or ()] if reads_text else None
        sizes = lengths[group]
        places = np.repeat(starts[group] - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        values[places] = feeds[group[0]].convert(raw[places], texts)
    return values


def _kept_texts(feed: Feed) -> Texts:
    series = feed.series
    if series.texts is None or not len(kept := np.flatnonzero(np.isnan(series.raw) | feed.convert.reads_text)):
        return None
    texts = np.full(len(series.raw), None, object)
    texts[kept] = [series.texts[at][:MAX_TEXT].replace("\0", "") for at in kept.tolist()]
    return texts


def _joined_texts(texts: Sequence[Texts], lengths: list[int]) -> Texts:
    if all(each is None for each in texts):
        return None
    filled = [np.full(size, None, object) if each is None else each for each, size in zip(texts, lengths, strict=True)]
    return np.concatenate(filled)


def _fault(series: Series, at: int, text: str, latest: int) -> Fault:
    if series.times[at] < 0:
        error = InputError("{key}: the time is before 1970", key=series.key)
    elif series.times[at] > latest:
        error = InputError("{key}: the time is over a day ahead; check the device's clock", key=series.key)
    else:
        error = InputError("{key}: no value can be worked out from {text}", key=series.key, text=text[:40])
    return Fault(0 if series.lines is None else int(series.lines[at]), str(error))
