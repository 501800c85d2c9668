"""What farms measure. A range is what a working probe can give, not what is good for the stock."""

from dataclasses import dataclass
from typing import Any

OTHER = "other"


@dataclass(frozen=True)
class Quantity:
    key: str
    name: str
    english: str
    units: tuple[str, ...]  # the standard one, then the other usual ones
    low: float | None
    high: float | None
    decimals: int
    jump: float | None = None  # the least leap that is a spike; none where leaps are natural
    stuck_hours: float | None = None  # how long one value is believable; none where it always is
    rests: tuple[float | None, float | None] = (None, None)  # naturally flat at or below the one, or above the other
    molar_mass: float | None = None  # of a gas, in g/mol
    likely_unit: str = ""  # where probes differ, the commonest unit

    @property
    def unit(self) -> str:
        return self.units[0] if self.units else ""


_HEAT = ("℃", "°F", "K")
_SOLUTE = ("mg/L", "ppm", "µg/L")
_PARTICLES = ("µg/m³", "mg/m³")
_CONDUCTANCE = ("µS/cm", "mS/cm", "dS/m")
_NUTRIENT = ("mg/kg", "ppm")
_DEPTH = ("mm", "cm", "in")


def _trace_gas(key: str, name: str, english: str, high: float, molar_mass: float) -> Quantity:
    traits: dict[str, Any] = {"jump": 15, "stuck_hours": 24, "rests": (1, None), "likely_unit": "ppm"}
    return Quantity(key, name, english, ("mg/m³", "ppm", "ppb", "µg/m³"), 0, high, 2, molar_mass=molar_mass, **traits)


def _solute(key: str, name: str, english: str, high: float, jump: float) -> Quantity:
    return Quantity(key, name, english, _SOLUTE, 0, high, 2, jump, 24, (0.1, None))


_ALL = (
    Quantity("air_temperature", "温度", "Air temperature", _HEAT, -55, 80, 1, 8, 6),
    Quantity("humidity", "湿度", "Relative humidity", ("%",), 0, 100, 1, 25, 6, (None, 95)),
    Quantity("light", "光照", "Light", ("lx", "klx"), 0, 200_000, 0, None, 24, (10, None)),
    Quantity("dust", "粉尘", "Dust", ("mg/m³", "µg/m³"), 0, 1000, 2, None, 24, (0, None), likely_unit="mg/m³"),
    Quantity("pm25", "PM2.5", "PM2.5", _PARTICLES, 0, 10_000, 0, None, 24, (0, None)),
    Quantity("pm10", "PM10", "PM10", _PARTICLES, 0, 20_000, 0, None, 24, (0, None)),
    _trace_gas("ammonia", "氨气", "Ammonia", 700, 17.031),
    _trace_gas("hydrogen_sulphide", "硫化氢", "Hydrogen sulphide", 1400, 34.081),
    _trace_gas("sulphur_dioxide", "二氧化硫", "Sulphur dioxide", 500, 64.066),
    _trace_gas("carbon_monoxide", "一氧化碳", "Carbon monoxide", 2300, 28.010),
    Quantity("carbon_dioxide", "二氧化碳", "Carbon dioxide", ("ppm", "mg/m³", "%"), 0, 50_000, 0, 1500, 6,
             (400, None), 44.009),
    Quantity("methane", "甲烷", "Methane", ("ppm", "mg/m³", "%"), 0, 50_000, 1, None, 24, (2, None), 16.043),
    Quantity("noise", "噪声", "Noise", ("dB",), 0, 140, 1, None, 24, (30, None)),
    Quantity("water_temperature", "水温", "Water temperature", _HEAT, -5, 60, 1, 3, 24),
    Quantity("dissolved_oxygen", "溶解氧", "Dissolved oxygen", _SOLUTE, 0, 40, 2, 3, 6),
    Quantity("oxygen_saturation", "溶氧饱和度", "Oxygen saturation", ("%",), 0, 500, 1, 35, 6),
    Quantity("ph", "pH", "pH", ("pH",), 0, 14, 2, 1, 24),
    _solute("ammonia_nitrogen", "氨氮", "Ammonia nitrogen", 1000, 5),
    _solute("nitrite", "亚硝酸盐", "Nitrite", 100, 1),
    _solute("nitrate", "硝酸盐", "Nitrate", 2000, 20),
    _solute("sulphide", "硫化物", "Sulphide in water", 100, 1),
    _solute("total_nitrogen", "总氮", "Total nitrogen", 2000, 20),
    _solute("total_phosphorus", "总磷", "Total phosphorus", 500, 5),
    _solute("oxygen_demand", "化学需氧量", "Chemical oxygen demand", 20_000, 200),
    Quantity("salinity", "盐度", "Salinity", ("‰", "PSU", "g/L", "%"), 0, 100, 1, 5),
    Quantity("conductivity", "电导率", "Conductivity", _CONDUCTANCE, 0, 200_000, 0, None, 24, (0, None),
             likely_unit="µS/cm"),
    Quantity("turbidity", "浊度", "Turbidity", ("NTU",), 0, 4000, 1, None, 24, (0, None)),
    Quantity("redox", "氧化还原电位", "Redox potential", ("mV", "V"), -2000, 2000, 0, 200, 24),
    Quantity("water_level", "水位", "Water level", ("m", "cm", "mm"), None, None, 2, 0.5, likely_unit="m"),
    Quantity("soil_temperature", "土壤温度", "Soil temperature", _HEAT, -40, 80, 1, 5, 48),
    Quantity("soil_moisture", "土壤含水率", "Soil moisture", ("%", "m³/m³"), 0, 100, 1, 15, likely_unit="%"),
    Quantity("soil_conductivity", "土壤电导率", "Soil conductivity", _CONDUCTANCE, 0, 30_000, 0, likely_unit="µS/cm"),
    Quantity("soil_ph", "土壤pH", "Soil pH", ("pH",), 0, 14, 2, 1),
    Quantity("soil_nitrogen", "土壤氮", "Soil nitrogen", _NUTRIENT, 0, 3000, 0),
    Quantity("soil_phosphorus", "土壤磷", "Soil phosphorus", _NUTRIENT, 0, 3000, 0),
    Quantity("soil_potassium", "土壤钾", "Soil potassium", _NUTRIENT, 0, 3000, 0),
    Quantity("leaf_temperature", "叶面温度", "Leaf temperature", _HEAT, -40, 80, 1, 8, 6),
    Quantity("leaf_wetness", "叶面湿度", "Leaf wetness", ("%",), 0, 100, 1),
    # Radiometers read a little below zero at night.
    Quantity("par", "光合有效辐射", "Photosynthetic light", ("µmol/m²/s",), -10, 4000, 0, None, 24, (10, None)),
    Quantity("solar_radiation", "太阳辐射", "Solar radiation", ("W/m²", "kW/m²"), -20, 2000, 0, None, 24, (10, None)),
    Quantity("dew_point", "露点", "Dew point", _HEAT, -70, 60, 1, 8, 6),
    Quantity("vapour_deficit", "饱和水汽压差", "Vapour pressure deficit", ("kPa", "hPa"), 0, 20, 2, likely_unit="kPa"),
    Quantity("air_pressure", "气压", "Air pressure", ("hPa", "kPa", "Pa", "mmHg"), 300, 1200, 1, 10, 24,
             likely_unit="hPa"),
    Quantity("static_pressure", "负压", "Static pressure", ("Pa", "kPa"), -1000, 1000, 0),
    Quantity("wind_speed", "风速", "Wind speed", ("m/s", "km/h", "mph"), 0, 75, 1, None, 24, (0.5, None)),
    Quantity("wind_direction", "风向", "Wind direction", ("°",), 0, 360, 0),
    Quantity("rainfall", "降雨量", "Rainfall", _DEPTH, 0, 10_000, 1),
    Quantity("evaporation", "蒸发量", "Evaporation", _DEPTH, 0, 5000, 1),
    Quantity("voltage", "电压", "Voltage", ("V", "mV"), None, None, 2),
    Quantity(OTHER, "其他", "Other", (), None, None, 3),
)  # fmt: skip
QUANTITIES = {quantity.key: quantity for quantity in _ALL}
