"""A collection point's 18 digits: county (6), network type (2), network number (4) and point number (6)."""

import re
import unicodedata
from typing import NamedTuple

from shisui.engine.errors import InputError
from shisui.engine.lexicon.regions import children, lineage, region_name

NETWORK_TYPES = {"pond": "01", "house": "02", "greenhouse": "03", "field": "04"}
_LONGEST_TYPED = 60


class PointCode(NamedTuple):
    region: str
    network_type: str
    network: int
    point: int

    def __str__(self) -> str:
        return f"{self.region}{self.network_type}{self.network:04}{self.point:06}"


def parse(text: str) -> PointCode:
    digits = re.sub(r"[\s'’\u200b\ufeff-]", "", unicodedata.normalize("NFKC", text[:_LONGEST_TYPED]))
    if re.fullmatch(r"[0-9][.,]?[0-9]*[eE]\+?[0-9]+", digits):
        raise _mangled(digits)
    if not re.fullmatch(r"[0-9]{18}", digits) or len(text) > _LONGEST_TYPED:
        raise InputError("A code has 18 digits: county 6, network type 2, network number 4 and point number 6.")
    code = PointCode(digits[:6], digits[6:8], int(digits[8:12]), int(digits[12:]))
    check_county(code.region)
    if code.network_type not in NETWORK_TYPES.values():
        raise InputError(
            "Digits 7 and 8 are the network type: 01 aquaculture, 02 livestock, 03 greenhouse or 04 field."
        )
    if code.point == 0:  # Excel keeps 15 digits, and makes the rest zeros
        raise _mangled(digits)
    return code


def check_county(region: str) -> None:
    """A city with no counties, such as Dongguan, stands for one."""
    if not region.isdigit() or not lineage(region):
        raise InputError("{region} is not the division code of a county.", region=region)
    if children(region):
        raise InputError("{region} is wider than a county. Name the county or district.", region=region_name(region))


def _mangled(digits: str) -> InputError:
    return InputError(
        "Excel seems to have turned the code into the number {code}, losing its last digits."
        " Format the cell as text and type the code again.",
        code=digits,
    )
