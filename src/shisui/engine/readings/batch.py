"""Readings as a source gave them, before any conversion."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Times = NDArray[np.int64]  # milliseconds since 1970, UTC
Numbers = NDArray[np.float64]


class Series(NamedTuple):
    key: str  # the column, name, path or register
    times: Times
    raw: Numbers  # NaN where only the text is known
    texts: list[str] | None = None  # as written, for a formula that reads text
    lines: NDArray[np.int64] | None = None  # of a file, to report a value that its formula refuses


class Fault(NamedTuple):
    line: int  # from 1; 0 where there are no lines
    reason: str  # an `InputError`'s message


@dataclass
class Batch:
    series: list[Series] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)  # by key, where they are written apart from it
