"""Units as people write them, reduced to Pint's names. Pint sees only these names, never the text."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

LONGEST = 40
Terms = tuple[tuple[str, int], ...]  # sorted names, each with its power

# Letter case is not to be trusted, so each spelling has the meaning that it has on a farm.
_SPELLINGS = {
    "degC": "°c c degc degreec degreesc celsius cel centigrade oc 摄氏度 摄氏",
    "degF": "°f f degf degreef degreesf fahrenheit 华氏度 华氏",
    "kelvin": "k kelvin 开尔文",
    "bearing": "° deg degree degrees 度",
    "percent": "% %rh rh% rh pct percent %vol vol% %vwc vwc% %sat %v/v 百分比",
    "permille": "‰ ppt psu",
    "ppm": "ppm ppmv",
    "ppb": "ppb ppbv",
    "acidity": "ph",
    "turbidity": "ntu fnu ftu",
    "loudness": "db dba db(a) 分贝",
    "kilogram": "kg 千克 公斤",
    "gram": "g 克",
    "milligram": "mg 毫克",
    "microgram": "ug 微克",
    "liter": "l 升",
    "milliliter": "ml 毫升",
    "kilometer": "km 千米 公里",
    "meter": "m meter meters metre metres 米",
    "centimeter": "cm 厘米",
    "millimeter": "mm 毫米",
    "inch": "in inch inches 英寸",
    "foot": "ft feet",
    "second": "s sec second 秒",
    "hour": "h hr hour 时 小时",
    "mile_per_hour": "mph",
    "knot": "kn kt knot knots 节",
    "mole": "mol",
    "millimole": "mmol",
    "micromole": "umol 微摩尔",
    "lux": "lx lux 勒克斯",
    "kilolux": "klx klux",
    "watt": "w 瓦",
    "kilowatt": "kw 千瓦",
    "megajoule": "mj",
    "pascal": "pa 帕",
    "hectopascal": "hpa mb mbar 百帕",
    "kilopascal": "kpa 千帕",
    "bar": "bar",
    "mmHg": "mmhg",
    "inHg": "inhg",
    "volt": "v volt volts 伏",
    "millivolt": "mv 毫伏",
    "milliampere": "ma 毫安",
    "microsiemens": "us 微西门子",
    "millisiemens": "ms 毫西门子",
    "decisiemens": "ds",
    "siemens": "siemens 西门子",
}
NAMES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_REWRITINGS = (
    (r"μ", "u"),
    (r"(°|deg(?:rees?)?)[ ._]*([cf])\b", r"°\2"),
    (r"%\s+|\s+%", "%"),
    (r"每|\bper\b", "/"),
    (r"立方(厘?米)", r"\g<1>3"),
    (r"平方(厘?米)|sq[. ]*(m)", r"\1\g<2>2"),
    (r"^ms\^?-1$|^mps$", "m/s"),
    (r"^kph$|^kmh$", "km/h"),
    (r"^s/(c?m)$", r"siemens/\1"),
    (r"\^|\*\*|[()](?!a\))(?<!a\))", ""),
    (r"(?<=\d)(?=[a-z])", " "),
)
_TERM = re.compile(r"(.+?)(-[1-3]|[23])?")


@lru_cache(maxsize=1024)
def terms_of(written: str) -> Terms | None:
    """None for what is not known as a unit."""
    if len(written) > LONGEST:
        return None
    text = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", written)).lower().replace("−", "-").strip()
    for pattern, plain in _REWRITINGS:
        text = re.sub(pattern, plain, text)
    if text in NAMES:
        return ((NAMES[text], 1),)
    powers: Counter[str] = Counter()
    for position, part in enumerate(text.split("/")):
        for word in re.split(r"[\s·⋅•*.]+", part.strip()):
            term = _TERM.fullmatch(word)
            if not term or term[1] not in NAMES:
                return None
            powers[NAMES[term[1]]] += int(term[2] or 1) * (-1 if position else 1)
    return tuple(sorted((name, power) for name, power in powers.items() if power))
