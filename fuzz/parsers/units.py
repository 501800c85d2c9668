import math

from shisui.engine.readings.quantities import QUANTITIES, guess
from shisui.engine.readings.units import fits, scale_and_offset

SEEDS = ["°F", "mg/m³", "μmol·m-2·s-1", "千帕", "km/h", "%RH", "mS/cm", "W/m^2", "氨气浓度(ppm)", "2号土壤温度[K]"]


def check(text):
    guess(text)
    for quantity in QUANTITIES.values():
        if fits(text, quantity):
            scale, offset = scale_and_offset(text, quantity)
            assert 0 < scale < math.inf
            assert math.isfinite(offset)
