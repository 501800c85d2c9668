import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.quantities import QUANTITIES, guess


@pytest.mark.parametrize(
    ("heading", "quantity", "unit"),
    [
        ("TEMP", "air_temperature", ""),
        ("2号棚温度（℃）", "air_temperature", "°C"),
        ("温室温度", "air_temperature", ""),
        ("温室湿度(%)", "humidity", "%"),
        ("温室CO2", "carbon_dioxide", ""),
        ("溫度℃", "air_temperature", "°C"),
        ("温度（东）", "air_temperature", ""),
        ("TempF_Avg", "air_temperature", "f"),
        ("Temp_deg_F_Avg", "air_temperature", "f"),
        ("华氏温度", "air_temperature", "°F"),
        ("temp_F1", "air_temperature", ""),
        ("temp_in", "air_temperature", ""),
        ("rain_in", "rainfall", "in"),
        ("湿度%RH", "humidity", "%RH"),
        ("氨气/ppm", "ammonia", "ppm"),
        ("NH3ppm", "ammonia", "ppm"),
        ("NH₃ [mg/L]", "ammonia_nitrogen", "mg/L"),
        ("NH3-N", "ammonia_nitrogen", ""),
        ("DO (mg/l)", "dissolved_oxygen", "mg/l"),
        ("溶解氧(%)", "oxygen_saturation", "%"),
        ("pH值", "ph", ""),
        ("Soil pH", "soil_ph", ""),
        ("土壤温度(10cm)", "soil_temperature", ""),
        ("SoilMoisture (m³/m³)", "soil_moisture", "m³/m³"),
        ("CO2", "carbon_dioxide", ""),
        ("CO (ppm)", "carbon_monoxide", "ppm"),
        ("PM2.5", "pm25", ""),
        ("光照(W/m2)", "solar_radiation", "W/m2"),
        ("WindSpeed_Max", "wind_speed", ""),
    ],
)
def test_a_heading_gives_its_quantity_and_unit(heading, quantity, unit):
    guessed = guess(heading)
    assert (guessed.quantity, guessed.unit, guessed.doubt) == (quantity, unit, None)


@pytest.mark.parametrize("quantity", QUANTITIES.values(), ids=QUANTITIES)
def test_a_quantity_is_known_by_its_own_names(quantity):
    assert {guess(name, quantity.unit).quantity for name in (quantity.name, quantity.english)} == {quantity.key}


@pytest.mark.parametrize(
    "heading", ["attempt", "phase", "door", "human", "template", "温度报警", "设定温度", "温差", "CPU Temp", "光照时长"]
)
def test_a_look_alike_is_not_taken_for_a_quantity(heading):
    assert guess(heading).quantity == "other"


@pytest.mark.parametrize(
    "heading", ["温度(mA)", "温度（0.1℃）", "温度0.1℃", "温度x10", "光照(万勒)", "Temp (counts/s)"]
)
def test_an_unsuitable_unit_is_never_taken_for_the_standard_one(heading):
    assert guess(heading)[:3] == ("other", "", heading)


def test_a_stated_unit_that_does_not_suit_is_kept_in_the_name_and_doubted():
    guessed = guess("Radiation", "mV")
    assert (guessed.quantity, guessed.name) == ("other", "Radiation (mV)")
    assert "does not suit" in str(guessed.doubt)


def test_a_gas_with_no_unit_is_doubted():
    assert "ppm is assumed" in str(guess("氨气").doubt)


def test_the_kind_of_site_tells_water_from_air():
    assert guess("温度", site_kind="pond").quantity == "water_temperature"
    assert guess("气温", site_kind="pond").quantity == "air_temperature"
    assert guess("水温", site_kind="house").quantity == "water_temperature"
    assert guess("NH3", "ppm", "pond").quantity == "ammonia_nitrogen"
    assert guess("pH", site_kind="field").quantity == "soil_ph"


@pytest.mark.parametrize(
    "heading", ["#", "序号", "设备编号", "RECORD", "Scan No", "device_id", "Temp_QC", "qc 2", "S/N"]
)
def test_bookkeeping_is_not_a_measurement(heading):
    assert not guess(heading).is_measurement


def test_two_probes_of_one_logger_keep_different_names():
    guesses = [guess(f"Temp, °F (LGR S/N: 100, SEN S/N: {serial})") for serial in (101, 102)]
    assert [each[:3] for each in guesses] == [("air_temperature", "°F", f"Temp {serial}") for serial in (101, 102)]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*"()（）/,_ %℃", "温度", "NH3", "ppm", "in"]) | st.text(max_size=3)), st.text(max_size=3)
)
def test_any_guess_can_be_converted(pieces, unit):
    guessed = guess("".join(pieces), unit)
    assert conversion("", guessed.unit, guessed.quantity).scale > 0
    assert len(guessed.name) <= 100
