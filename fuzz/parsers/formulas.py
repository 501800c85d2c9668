import numpy as np

from shisui.engine.readings.formula_functions import ON_NUMBERS, ON_TEXT
from shisui.engine.readings.formulas import parse

RAW = [0.0, -1.5, 1e308, np.nan, 65535.0]
TEXTS = ["01 0A FF 7F", "", "温度=25.5,60", "9" * 400, "-0x1"]
SEEDS = ["y = (x - 4) × 6.25", "0.1x² + 2^-x / π", *(each.example for each in (ON_NUMBERS | ON_TEXT).values())]


def check(text):
    raw = np.array(RAW)
    for texts in (TEXTS, None):
        values = parse(text)(raw, texts)
        assert (values.shape, values.dtype) == (raw.shape, np.float64)
        assert not np.isinf(values).any()
    assert np.array_equal(raw, RAW, equal_nan=True)
