"""When readings amount to an alarm, and when it is over."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shisui.apps.sensors.monitoring.periods import HOUR, MINUTE

CLEAR_FOR = 10 * MINUTE  # well inside the limits
INSIDE_FOR = HOUR  # only just inside; an alarm left open for ever would hide the next breach
_MARGIN = 0.05  # of a limit, or of the room between two
_SCALE_AT_ZERO = 10  # so that a limit of 0, as for frost, has a margin too


@dataclass(frozen=True)
class Limits:
    low: float = -math.inf
    high: float = math.inf
    hold: int = 0
    fewest: int = 1  # readings in a row

    def excess(self, value: float) -> float:
        return max(self.low - value, value - self.high)

    def is_clear(self, value: float) -> bool:
        nearest = self.low if value - self.low < self.high - value else self.high
        return -self.excess(value) >= _MARGIN * min(abs(nearest) or _SCALE_AT_ZERO, self.high - self.low)


class Raised(NamedTuple):
    began: int
    value: float
    limit: float


class Ended(NamedTuple):
    time: int


@dataclass
class Run:
    """One channel against one pair of limits. `gap` is its usual time between deliveries, or 0."""

    limits: Limits
    gap: int
    since: int = 0  # of the readings in a row that are beyond the limits
    count: int = 0
    worst: float = 0
    is_raised: bool = False
    inside_since: int = 0
    clear_since: int = 0
    events: list[Raised | Ended] = field(default_factory=list)

    def memory(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value and name not in ("limits", "gap", "events")}

    @property
    def deadline(self) -> int | None:
        """When a breach counts as held if no reading says otherwise. A slow channel's next one would come too late."""
        if self.is_raised or self.count < self.limits.fewest:
            return None
        is_worth_waiting = self.gap <= 1.25 * self.limits.hold
        return self.since + self.limits.hold + (self.gap if is_worth_waiting else 0)

    def see(self, time: int, value: float) -> None:
        if self.limits.excess(value) > 0:
            self._beyond(time, value)
        else:
            self.wait_until(time)
            self._inside(time, value)

    def wait_until(self, time: int) -> None:
        if self.deadline is not None and time > self.deadline:
            self._raise()

    def _beyond(self, time: int, value: float) -> None:
        if not self.count or self.limits.excess(value) > self.limits.excess(self.worst):
            self.worst = value
        self.since, self.count = self.since or time, self.count + 1
        self.inside_since = self.clear_since = 0
        if self.deadline is not None and time - self.since >= self.limits.hold:
            self._raise()

    def _inside(self, time: int, value: float) -> None:
        self.since = self.count = self.worst = 0
        if not self.is_raised:
            return
        self.inside_since = self.inside_since or time
        self.clear_since = (self.clear_since or time) if self.limits.is_clear(value) else 0
        is_clear = self.clear_since and max(time - self.clear_since, self.gap) >= CLEAR_FOR
        if is_clear or time - self.inside_since >= INSIDE_FOR:
            self.events.append(Ended(self.inside_since))
            self.is_raised, self.inside_since, self.clear_since = False, 0, 0

    def _raise(self) -> None:
        self.is_raised = True
        limit = self.limits.low if self.worst < self.limits.low else self.limits.high
        self.events.append(Raised(self.since, self.worst, limit))
