"""What a heading measures."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from shisui.engine.errors import InputError
from shisui.engine.readings.aliases import is_bookkeeping, quantities_named, words_of
from shisui.engine.readings.measures import OTHER, QUANTITIES, Quantity
from shisui.engine.readings.unit_spellings import LONGEST, terms_of
from shisui.engine.readings.units import fits

__all__ = ["OTHER", "QUANTITIES", "Guess", "Quantity", "guess"]

_LONGEST_HEADING = 200
_LONGEST_NAME = 100
_SERIALS = re.compile(r"\(?LGR S/N:.*?(\d+)(?:, LBL: ([^)]*))?\)?$")
_BRACKETED = re.compile(r"[(\[【]((?:[^()\[\]【】]|\([^()]*\))*)[)\]】]")
_UNIT_STARTS = re.compile(r"[,/_\s]+|(?<=[\u4e00-\u9fff])(?=[!-~])|(?=[°%‰])")
_REMARKS = re.compile(
    r"(?i)avg|mean|max|min|(in|out)(door|side)|north|south|east|west|[\d#-]+|.*\d\s*(c?m|米|号|#)"
    r"|(?!.*[万千百毫微度克升勒寸帕级])[\u4e00-\u9fff\d#]+"
)
_SCALED = re.compile(r"(?<![a-zA-Z])[xX×*]\s*10+|(?<![\d.])0\.0*1(?!\d|\s*[m米])")


class Guess(NamedTuple):
    quantity: str
    unit: str  # for the binding; empty for the standard unit
    name: str
    is_measurement: bool = True  # not a serial number, a record number or a quality code
    doubt: InputError | None = None  # what a person should confirm


def guess(heading: str, unit: str = "", site_kind: str = "") -> Guess:
    """`other` when unsure, which keeps the values as they are and the unit in the name."""
    heading, unit = " ".join(heading[:_LONGEST_HEADING].split()), unit.strip()
    title, serial = _without_serials(heading)
    label, written = _without_unit(title, unit)
    whole = " ".join(filter(None, (title, f"({unit})" if unit and unit not in title else "", serial)))[:_LONGEST_NAME]
    if is_bookkeeping(label) or unit == "RN":
        return Guess(OTHER, "", whole, is_measurement=False)
    named = quantities_named(label, site_kind)
    if not named:
        return Guess(OTHER, "", whole)
    written = _strange_unit(label, written) or written or _unit_among_words(label, QUANTITIES[named[0]])
    for key in named:
        if fits(written, QUANTITIES[key]):
            return _with_unit(QUANTITIES[key], written, f"{label} {serial}".strip()[:_LONGEST_NAME])
    doubt = InputError(
        "The unit “{unit}” does not suit “{name}”, so its values are kept as they are. Choose its quantity and unit.",
        unit=written[:LONGEST],
        name=label,
    )
    return Guess(OTHER, "", whole, doubt=doubt)


def _with_unit(quantity: Quantity, written: str, name: str) -> Guess:
    if written or not quantity.likely_unit:
        return Guess(quantity.key, written, name)
    unit = quantity.likely_unit
    doubt = InputError("“{name}” states no unit, so {unit} is assumed. Check the probe's manual.", name=name, unit=unit)
    return Guess(quantity.key, unit, name, doubt=doubt)


def _without_serials(heading: str) -> tuple[str, str]:
    """HOBO loggers end each heading with serial numbers, of which the last tells two probes apart."""
    found = _SERIALS.search(heading)
    return (heading[: found.start()].strip(), found[2] or found[1]) if found else (heading, "")


def _without_unit(heading: str, stated: str) -> tuple[str, str]:
    plain = re.sub("[（），／％［］℃℉]", lambda wide: unicodedata.normalize("NFKC", wide[0]), heading)
    for bracket in _BRACKETED.finditer(plain):
        inside = re.sub(r"^(单位|units?)\s*[:：]", "", bracket[1]).strip()
        label = " ".join(f"{plain[: bracket.start()]} {plain[bracket.end() :]}".split())
        if label and inside and (inside == stated or terms_of(inside) is not None):
            return label, stated or inside
    for start in _UNIT_STARTS.finditer(plain, 1):
        label, rest = plain[: start.start()], plain[start.end() :]
        # After a space or an underscore, these are more often words or the names of probes.
        is_word = rest.lower() in {"ph", "rh", "in", "h", "s", "m", "g", "l", "w"} or re.fullmatch(r"[A-Za-z]\d", rest)
        is_in_brackets = label.count("(") > label.count(")")
        if terms_of(rest) is not None and not is_in_brackets and not (is_word and start[0].strip(" _") == ""):
            return label, stated or rest
    return heading, stated


def _strange_unit(label: str, written: str) -> str:
    """A factor, or what stands where a unit would. Neither must pass for the standard unit."""
    plain = unicodedata.normalize("NFKC", label)
    for inside in [] if written else _BRACKETED.findall(plain):
        if inside and not _REMARKS.fullmatch(inside) and not quantities_named(inside, ""):
            return str(inside)
    return f"{factor[0]} {written}".strip() if (factor := _SCALED.search(plain)) else ""


def _unit_among_words(label: str, quantity: Quantity) -> str:
    """As in TempF_Avg or rain_in. K is more often a kind of thermocouple, and a number makes a height."""
    if "华氏" in label:
        return "°F"
    pairs = pairwise(words_of(label).split())
    words = [word for before, word in pairs if word != "k" and not before.isdigit()]
    return next((word for word in reversed(words) if fits(word, quantity)), "")
