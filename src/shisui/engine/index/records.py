"""What goes into an index and what comes out, whatever the back end."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Without:
    """Naming the few that are hidden costs far less than naming the many that are not."""

    labels: Collection[str]
    unless: Collection[str] = ()  # an entry with one of these is let through all the same


# A result carries at least one label of each group, and none of those that it must be without.
Filters = Sequence[Collection[str] | Without]


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    title: str
    text: str
    labels: Sequence[str]  # opaque to the index, which filters and counts by them
    time: int = 0  # in epoch seconds, for newest first
    ages: bool = False  # it loses worth with time, as news and prices do


@dataclass(frozen=True, slots=True)
class Ranking:
    ids: list[int]
    total: int
    scores: Sequence[float] = ()  # one an id, unless the newest come first
    is_estimate: bool = False  # of the total


@dataclass(frozen=True, slots=True)
class LabelCounts:
    counts: dict[str, int]
    are_estimates: bool = False
