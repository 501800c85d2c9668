"""Where in China a price is quoted, from the region and the market as its source writes them."""

import re
from functools import lru_cache

from shisui.engine.lexicon.regions import lineage, own_name, prefix_of, resolve_region

_LONGEST_PLACE = 20
_STREET = re.compile("[东西南北中]?路|大?[街道]")


@lru_cache(maxsize=4096)
def division_of(region: str, market: str) -> str:
    """Its six-digit code, or nothing. The market counts only where it agrees with the region."""
    stated = resolve_region(region) or _leading_place(region)
    named = _leading_place(market)
    code = named if named and (not stated or stated in lineage(named)) else stated
    return code if code.isdigit() else ""


def code_prefix(typed: str) -> str:
    """What the code of every division within this region starts with; nothing if it is no region of China."""
    code = resolve_region(typed) or ""
    return prefix_of(code) if code.isdigit() else ""


def _leading_place(name: str) -> str:
    for length in range(min(len(name), _LONGEST_PLACE), 1, -1):
        code = resolve_region(name[:length])
        if code and not _STREET.match(name, length) and not _is_chance(name[:length], code):
            return code
    return ""


def _is_chance(written: str, code: str) -> bool:
    """江南市场 is not in Nanning's 江南区, nor 白沙洲 in Hainan's 白沙黎族自治县."""
    full = own_name(code)
    return not code.endswith("00") and full.endswith(("区", "自治县")) and full != written and full.startswith(written)
