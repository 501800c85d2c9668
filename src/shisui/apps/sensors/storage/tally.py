from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shisui.engine.readings.batch import Fault

MAX_FAULTS = 100


@dataclass
class Tally:
    added: int = 0
    repeated: int = 0
    conflicting: int = 0  # kept out, because another value is stored for that time
    out_of_range: int = 0  # of those added
    unreadable: int = 0
    faults: list["Fault"] = field(default_factory=list)  # the first few of the unreadable
    first: int | None = field(default=None, compare=False)  # of the times given
    last: int | None = field(default=None, compare=False)

    @property
    def total(self) -> int:
        return self.added + self.repeated + self.conflicting + self.unreadable

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.added + other.added,
            self.repeated + other.repeated,
            self.conflicting + other.conflicting,
            self.out_of_range + other.out_of_range,
            self.unreadable + other.unreadable,
            sorted(self.faults + other.faults, key=lambda fault: fault.line)[:MAX_FAULTS],
            min((time for time in (self.first, other.first) if time is not None), default=None),
            max((time for time in (self.last, other.last) if time is not None), default=None),
        )
