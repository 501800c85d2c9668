import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.errors import InputError
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.quantities import QUANTITIES
from shisui.engine.readings.unit_spellings import NAMES
from shisui.engine.readings.units import fits


def converted(value, unit, quantity):
    return conversion("", unit, quantity)(np.array([float(value)]))[0]


@pytest.mark.parametrize(
    ("quantity", "units", "value", "standard"),
    [
        ("air_temperature", "℃|°C|ºC|˚C|Deg C|degC|deg_c|C|摄氏度|度|", 20, 20),
        ("air_temperature", "℉|°F|Deg F|degrees F|华氏度", 68, 20),
        ("air_temperature", "K", 273.15, 0),
        ("humidity", "%|％|%RH|% RH|RH%", 60, 60),
        ("ammonia", "mg/m³|mg/m3|mg/m^3|mg·m-3|mg m⁻³|毫克/立方米|毫克每立方米|㎎/㎥", 10, 10),
        ("dissolved_oxygen", "mg/L|MG/L|毫克/升|ppm|g/m3", 6, 6),
        ("dissolved_oxygen", "μg/L|ug/l|ppb", 6000, 6),
        ("conductivity", "μS/cm|µS/cm|us/cm", 800, 800),
        ("conductivity", "mS/cm|ms/cm|dS/m", 1.2, 1200),
        ("conductivity", "S/m", 0.12, 1200),
        ("par", "µmol/m²/s|umol/s/m^2|μmol/(m²·s)|umol m-2 s-1|μmol·m⁻²·s⁻¹|umol/m2s", 900, 900),
        ("solar_radiation", "W/m²|W/sq.m|瓦/平方米", 500, 500),
        ("soil_moisture", "m³/m³|cm3/cm3", 0.3, 30),
        ("salinity", "‰|ppt|PSU|g/L", 25, 25),
        ("salinity", "%", 2.5, 25),
        ("air_pressure", "kPa|千帕", 101.3, 1013),
        ("wind_speed", "km/h|kph|公里/小时", 36, 10),
        ("wind_speed", "m/s|ms-1|米/秒", 3, 3),
        ("light", "klux", 2, 2000),
        ("carbon_dioxide", "%|%vol", 0.1, 1000),
        ("noise", "dB|dB(A)", 60, 60),
        ("other", "anything", 7, 7),
    ],
)
def test_units_are_read_as_people_spell_them(quantity, units, value, standard):
    for unit in units.split("|"):
        assert converted(value, unit, quantity) == pytest.approx(standard), unit


def test_a_gas_converts_by_its_molar_mass_at_25_degrees():
    assert converted(20, "ppm", "ammonia") == pytest.approx(13.92, abs=0.01)
    assert converted(10, "ppm", "hydrogen_sulphide") == pytest.approx(13.93, abs=0.01)
    assert converted(1800, "mg/m³", "carbon_dioxide") == pytest.approx(1000, abs=1)


@pytest.mark.parametrize(
    ("quantity", "unit"),
    [
        ("air_temperature", "mA"),
        ("air_temperature", "0.1℃"),
        ("air_temperature", "℃/h"),
        ("humidity", "ppm"),
        ("humidity", "°"),
        ("dissolved_oxygen", "%"),
        ("ammonia", "mg/L"),
        ("ammonia", "mg/kg"),
        ("soil_moisture", "g/kg"),
        ("ph", "%"),
        ("light", "W/m²"),
        ("wind_speed", "m**9**9**9"),
        ("wind_speed", "m/" * 1000),
    ],
)
def test_a_unit_that_does_not_suit_is_refused(quantity, unit):
    with pytest.raises(InputError, match="Use one of"):
        conversion("", unit, quantity)


def test_every_offered_unit_converts():
    assert [(key, unit) for key, each in QUANTITIES.items() for unit in each.units if not fits(unit, each)] == []


@settings(max_examples=300)
@given(
    st.text(max_size=8) | st.lists(st.sampled_from([*NAMES, *"/ 23" * 20, "-1"]), max_size=5).map("".join),
    st.sampled_from(list(QUANTITIES)),
)
def test_any_text_is_refused_or_converts_in_order(unit, quantity):
    assert not fits(unit, QUANTITIES[quantity]) or converted(1e9, unit, quantity) >= converted(0, unit, quantity)


def test_a_standard_unit_does_not_load_pint():
    code = (
        "import sys; from shisui.engine.readings.quantities import guess;"
        "guess('温度(Deg C)'), guess('DO', 'ppm'), guess('Air Temp Avg'); sys.exit('pint' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
