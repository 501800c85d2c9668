"""From a raw value to its quantity's standard unit: the formula first, and then the unit."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Numbers
from shisui.engine.readings.formulas import Formula, parse
from shisui.engine.readings.measures import QUANTITIES
from shisui.engine.readings.units import scale_and_offset

_DECIMALS = 10  # so that 140 * 0.1 is 14, and within a range that ends there


@dataclass(frozen=True)
class Conversion:
    formula: Formula
    scale: float
    offset: float
    changes_nothing: bool

    @property
    def reads_text(self) -> bool:
        return self.formula.reads_text

    def __call__(self, raw: Numbers, texts: list[str] | None = None) -> Numbers:
        """NaN where a value cannot be worked out."""
        values = self.formula(raw, texts)
        if self.changes_nothing:
            return values
        with np.errstate(over="ignore"):
            values *= self.scale
            values += self.offset
            values.round(_DECIMALS, out=values)
        values[np.isinf(values)] = np.nan
        return values


@lru_cache(maxsize=1024)
def conversion(formula: str, unit: str, quantity: str) -> Conversion:
    if quantity not in QUANTITIES:
        raise InputError("“{quantity}” is not a known quantity.", quantity=quantity[:40])
    scale, offset = scale_and_offset(unit, QUANTITIES[quantity])
    return Conversion(parse(formula), scale, offset, not formula.strip() and (scale, offset) == (1, 0))
