"""Whether a cell or a heading says that samples failed. None means that it does not say."""

import math
import re
from functools import lru_cache

from shisui.engine.text.folding import fold

_FAILED = r"不合格|不符合|不达标|未通过|[假劣]兽药|假劣|假冒|(?<![未不])超标"
_NO_FAILURE = re.compile(
    r"(?:未发现|未检出|未见|没有|无)[^,;。]{0,8}?(?:不合格|不符合|超标|假劣)|不合格[^,;。\d]{0,4}0(?![\d.])"
)
_FAILURE = re.compile(_FAILED)
_PASS = re.compile(r"(?<!不)(?:合格(?!率)|符合|达标)|未检出|[未不]超标")
_CLEARED = re.compile(r"复[检验](?:结果|结论|后)?[为:]?(?:合格|符合)")
_DISOWNED = re.compile(
    r"否认|假冒|冒用|(?:非|不是)(?:该|本|其|标[称示]).{0,8}(?:生产|产品)|未曾?生产|真实性.{0,4}异议.{0,30}(?<!不)(?:成立|认可)"
)
_NOT_UPHELD = re.compile(r"不成立|不予|驳回|未否认|非假冒")
_BARE_PASS = re.compile(
    r"(?:全部|均|所检项目)*(?:合格|符合(?:规定|标准|要求)*|未检出|未发现.*|[无没].*不合格.*|不适用)\W*"
)
_FIGURE = r"\d{1,9}(?:\.\d+)?"
_RESULT = re.compile(rf"({_FIGURE})(?P<unit>\D*)")
_LIMIT = re.compile(rf"(?:[≤<]=?|(?P<least>[≥>]=?)|(?P<low>{_FIGURE})%?[~—至-])(?P<bound>{_FIGURE})(?P<unit>\D*)")
_COUNT = re.compile(r"(\d{1,6})(?:批|个|份)[^\d,;。]{0,12}不[合符]|不合格[^\d,;。]{0,4}(\d{1,6})(?:批|个|份)")
_BLANK = re.compile(r"[\W_]*|无|none|n/a")


def is_blank(cell: str) -> bool:
    return _BLANK.fullmatch(cell.lower()) is not None


@lru_cache(maxsize=4096)
def says_failed(text: str) -> bool | None:
    """Text that speaks of both passes and failures settles nothing."""
    rest, denials = _NO_FAILURE.subn("", _plain(text))
    failed, passed = bool(_FAILURE.search(rest)), bool(denials or _PASS.search(rest))
    return None if failed == passed else failed


def verdict_of(cell: str, heading: str) -> bool | None:
    """Also 是 and 否 under 是否合格. Of 含量不合格，性状合格, the failure counts."""
    plain = _plain(cell)
    if plain in ("是", "否"):
        return None if (asked := says_failed(heading)) is None else asked == (plain == "是")
    if is_cleared(cell):
        return False
    return True if _FAILURE.search(_NO_FAILURE.sub("", plain)) else says_failed(cell)


def is_bare_pass(cell: str) -> bool:
    """Under 不合格项目, 未检出 alone is a pass, but 恩诺沙星未检出 is a drug without its ingredient."""
    return _BARE_PASS.fullmatch(_plain(cell)) is not None


def is_within(result: str, limit: str) -> bool:
    """Whether a result plainly meets its limit. Figures in different units are not compared."""
    result, limit = _plain(result), _plain(limit)
    if result.startswith("未检出"):
        return limit.startswith(("不得", "≤", "<"))
    value, bounds = _RESULT.fullmatch(result), _LIMIT.fullmatch(limit)
    if not value or not bounds or (value["unit"] and bounds["unit"] and value["unit"] != bounds["unit"]):
        return False
    figure, bound = float(value[1]), float(bounds["bound"])
    return figure >= bound if bounds["least"] else float(bounds["low"] or 0) <= figure <= bound


def most_failures(heading: str) -> float:
    """The 3 of 3批次饲料不合格, which cannot be the heading of ten failed rows."""
    count = _COUNT.search(_plain(heading))
    return int(count[1] or count[2]) if count else math.inf


def is_cleared(note: str) -> bool:
    return bool(note) and _CLEARED.search(_plain(note)) is not None


def is_disowned(note: str) -> bool:
    return bool(note) and bool(_DISOWNED.search(plain := _plain(note))) and not _NOT_UPHELD.search(plain)


def _plain(text: str) -> str:
    return "".join(fold(text).split())
