"""From the unit that a probe reports in to its quantity's standard unit."""

from functools import cache, lru_cache
from typing import Any

from shisui.engine.errors import InputError
from shisui.engine.readings.measures import OTHER, Quantity
from shisui.engine.readings.unit_spellings import LONGEST, Terms, terms_of

LITRES_A_MOLE = 24.465  # of a gas at 25 ℃ and 101.325 kPa
_SAME = (1.0, 0.0)
# What a unit means beside a standard unit. A litre of water is taken as a kilogram.
_MEANINGS = {
    "mg/L": {"ppm": "mg/L", "ppb": "µg/L"},
    "mg/kg": {"ppm": "mg/kg", "ppb": "µg/kg"},
    "‰": {"g/L": "‰", "mg/L": "mg/kg", "ppm": "mg/kg"},
    "℃": {"°": "℃"},
}
_SHARES_OF_AIR = {"ppm", "ppb"}
_MASSES = {"kilogram", "gram", "milligram", "microgram"}


@lru_cache(maxsize=1024)
def scale_and_offset(written: str, quantity: Quantity) -> tuple[float, float]:
    """The standard value is the written one times the scale, plus the offset."""
    if not written.strip() or quantity.key == OTHER:
        return _SAME
    terms, standard = terms_of(written), terms_of(quantity.unit) or ()
    if terms is None:
        raise InputError(
            "The unit “{unit}” is not known. Use one of {usual}, with a formula if need be.",
            unit=written[:LONGEST],
            usual=", ".join(quantity.units),
        )
    for unit, meaning in _MEANINGS.get(quantity.unit, {}).items():
        if terms == terms_of(unit):
            terms = terms_of(meaning) or ()
    if terms == standard:
        return _SAME
    if _suits(terms, quantity) and (found := _converted(terms, standard, quantity.molar_mass)):
        return found
    raise InputError(
        "The unit “{unit}” does not suit this quantity. Use one of {usual}, with a formula if need be.",
        unit=written,
        usual=", ".join(quantity.units),
    )


def fits(written: str, quantity: Quantity) -> bool:
    try:
        scale_and_offset(written, quantity)
    except InputError:
        return False
    return True


def _suits(terms: Terms, quantity: Quantity) -> bool:
    """Refuses what has the right dimensions but belongs to another medium, such as ammonia in mg/L."""
    names = {name for name, _ in terms}
    if len(names & _MASSES) > 1:  # a share by mass is no share by volume
        return quantity.unit in ("mg/kg", "‰")
    if quantity.molar_mass:
        return bool(names) and names.isdisjoint({"liter", "permille"})
    return names.isdisjoint(_SHARES_OF_AIR) and not ("liter" in names and quantity.unit.endswith("/m³"))


def _converted(terms: Terms, standard: Terms, molar_mass: float | None) -> tuple[float, float] | None:
    from pint import PintError

    registry = _registry()
    source, target = (registry.Unit(registry.UnitsContainer(dict(side))) for side in (terms, standard))
    ends = [registry.Quantity(value, source) for value in (0.0, 1000.0)]
    try:
        if molar_mass and source.dimensionless != target.dimensionless:
            density = registry.Quantity(molar_mass / LITRES_A_MOLE, "gram / liter")
            ends = [end * density if source.dimensionless else end / density for end in ends]
        zero, thousand = (float(end.m_as(target)) for end in ends)
    except PintError:
        return None
    return (thousand - zero) / 1000, zero


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    registry: Any = UnitRegistry()
    registry.define("ppb = 1e-9")
    for scale in ("bearing", "acidity", "turbidity", "loudness"):  # as plain numbers they would convert to percent
        registry.define(f"{scale} = [{scale}]")
    return registry
