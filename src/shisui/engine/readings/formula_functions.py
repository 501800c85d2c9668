"""What a formula may call. Each function works on whole columns, and gives NaN for a value that it cannot use."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shisui.engine.readings.batch import Numbers

# As shares of the signal's span: 3.6 and 21 mA on a 4-20 mA loop, beyond which a transmitter signals a fault.
_SOUND_SIGNAL = (-0.025, 1.0625)
_MOST_HEX_DIGITS = 12  # a float holds these exactly
_HEX_NOISE = re.compile(r"0x|[\s:,]|(?<=\w)-|h$", re.IGNORECASE)
_HEX = re.compile(r"[0-9a-fA-F]+")
_NUMBER = re.compile(r"(?:(?<![0-9])[-+])?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class Function(NamedTuple):
    call: Callable[..., Any]
    counts: tuple[int, ...]  # of arguments
    example: str


def _scale(x: Numbers, start: Numbers, end: Numbers, low: Numbers, high: Numbers) -> Numbers:
    return low + (x - start) * (high - low) / (end - start)


def _signal(x: Numbers, start: Numbers, end: Numbers, low: Numbers, high: Numbers) -> Numbers:
    share = (x - start) / (end - start)
    is_sound = (share > _SOUND_SIGNAL[0]) & (share < _SOUND_SIGNAL[1])
    return np.where(is_sound, low + np.clip(share, 0, 1) * (high - low), np.nan)


def _register(width: int, read: Callable[..., Any]) -> Callable[..., Numbers]:
    """Gives `read` the unsigned bits of a whole number of this width, whether it was written signed or not."""

    def call(x: Numbers, *others: Numbers) -> Numbers:
        fits = (x == np.floor(x)) & (x >= -(2 ** (width - 1))) & (x < 2**width)
        unsigned = np.where(fits, x, 0).astype(np.int64) & (2**width - 1)
        return np.where(fits, np.asarray(read(unsigned, *others), np.float64), np.nan)

    return call


def _bits(unsigned: NDArray[np.int64], first: Numbers, count: Numbers | float = 1) -> Numbers:
    is_whole = (first >= 0) & (count >= 1) & (first % 1 == 0) & (count % 1 == 0)
    return np.where(is_whole, unsigned // 2.0**first % 2.0**count, np.nan)


def _hex(text: str, first: int = 0, count: int | None = None) -> float:
    digits = _HEX_NOISE.sub("", text.strip())
    part = digits if count is None else digits[2 * first : 2 * (first + count)]
    has_half_bytes = any(len(group) % 2 for group in _HEX_NOISE.split(text))  # its positions would be wrong
    is_whole = count is None or (len(part) == 2 * count and not has_half_bytes)
    return int(part, 16) if is_whole and len(part) <= _MOST_HEX_DIGITS and _HEX.fullmatch(digits) and part else np.nan


def _number(text: str, position: int = 1) -> float:
    numbers = _NUMBER.findall(unicodedata.normalize("NFKC", text).replace("−", "-"))
    return float(numbers[position - 1]) if 1 <= position <= len(numbers) else np.nan


def _round(x: Numbers, places: Numbers | float = 0) -> Numbers:
    return np.asarray(np.sign(x) * np.floor(np.abs(x) * 10.0**places + 0.5) / 10.0**places)


ON_NUMBERS = {
    "current": Function(lambda x, low, high: _signal(x, np.array(4.0), np.array(20.0), low, high), (3,),
                        "current(x, 0, 100)"),
    "voltage": Function(_signal, (5,), "voltage(x, 0, 5, -40, 80)"),
    "scale": Function(_scale, (5,), "scale(x, 0, 4095, 0, 100)"),
    "int16": Function(_register(16, lambda n: n.astype(np.int16)), (1,), "int16(x)"),
    "int32": Function(_register(32, lambda n: n.astype(np.int32)), (1,), "int32(x)"),
    "float32": Function(_register(32, lambda n: n.astype(np.uint32).view(np.float32)), (1,), "float32(x)"),
    "swapbytes": Function(_register(32, lambda n: (n & 0x00FF00FF) << 8 | (n >> 8) & 0x00FF00FF), (1,), "swapbytes(x)"),
    "swapwords": Function(_register(32, lambda n: (n & 0xFFFF) << 16 | n >> 16), (1,), "swapwords(x)"),
    "bits": Function(_register(48, _bits), (2, 3), "bits(x, 0, 4)"),
    "round": Function(_round, (1, 2), "round(x, 1)"),
    **{name: Function(call, (2,), f"{name}(x, 2)")
       for name, call in {"min": np.minimum, "max": np.maximum, "mod": np.mod, "pow": np.power}.items()},
    **{name: Function(call, (1,), f"{name}(x)")
       for name, call in {"abs": np.abs, "sqrt": np.sqrt, "exp": np.exp, "ln": np.log, "lg": np.log10,
                          "log10": np.log10, "floor": np.floor, "ceil": np.ceil, "sin": np.sin, "cos": np.cos,
                          "tan": np.tan, "atan": np.arctan}.items()},
}  # fmt: skip
ON_TEXT = {"hex": Function(_hex, (1, 3), "hex(x, 3, 2)"), "number": Function(_number, (1, 2), "number(x, 1)")}
