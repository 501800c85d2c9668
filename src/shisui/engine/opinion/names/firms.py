"""What stays the same across the spellings of a firm's name."""

import re
from functools import lru_cache
from typing import NamedTuple

from shisui.engine.lexicon.regions import codes_by_name, lineage
from shisui.engine.text.folding import fold

TRADES = (
    "生物|科技|技术|工程|动物|保健品?|动保|药业|制药|药品|兽药|渔药|鱼药|兽用|兽医|饲料|添加剂|牧业|农牧|畜牧|禽业|渔业|种业|种子|"
    "农业|农资|农药|化肥|肥业|化工|化学|水产品?|养殖|种猪|种禽|种畜|生猪|屠宰|肉类|肉业|肉联|肉制品|食品|乳业|乳品|蛋品|蛋业|加工|"
    "实业|发展|开发|投资|控股|商贸|贸易|销售|经营|连锁|生态|制品|营养|农民|专业|家庭|农产品|商业|管理|油脂|粮油|养猪|养鸡|集团|股份"
)
_LEGAL_FORM = re.compile(r"(?:集团|股份|有限|责任|总(?=公司)|公司|(?:农民)?专业(?=合作社))+")
_TRADE = re.compile(f"{TRADES}|合作社|门市部|服务部|农场|[厂场店部]$")
_RETAILER = re.compile(
    r"超市|商场|百货|市场|卖场|购物|商业|便利|生鲜|餐饮|[酒饭]店|电子商务|沃尔玛|家乐福|大润发|永辉|华润万家|物美|盒马|麦德龙|"
    r"联华|华联|京东|淘宝|天猫|拼多多|肯德基|麦当劳|百胜"
)
_LONGEST_PLACE = 12
_SHORTEST_BRAND = 2


class Firm(NamedTuple):
    place: str  # the code of the narrowest region that the name begins with
    brand: str
    rest: str  # the name without that place and its legal form

    def may_be(self, other: "Firm") -> bool:
        """鲁丰公司 may be 潍坊鲁丰饲料有限公司, but 郑州鲁丰饲料有限公司 is another firm."""
        return self.brand == other.brand and (not self.place or not other.place or nested(self.place, other.place))


def firm_key(name: str) -> str:
    """The same for 山东省潍坊市鲁丰饲料有限责任公司 and 潍坊鲁丰饲料公司."""
    firm = parse_firm(name)
    return firm.place + firm.rest


@lru_cache(maxsize=4096)
def parse_firm(name: str) -> Firm:
    rest = _LEGAL_FORM.sub("", re.sub(r"[\W_]", "", fold(name)))
    place = ""
    while found := leading_place(rest, place):
        length, code = found
        if place and len(_brand(rest[length:])) < _SHORTEST_BRAND:
            break  # the brand is also the name of a county
        place, rest = code, rest[length:]
    return Firm(place, _brand(rest) or place + rest, rest)


def is_retailer(name: str) -> bool:
    """Shops and restaurants sell many makers' goods, so they appear in unrelated incidents."""
    return _RETAILER.search(fold(name)) is not None


def nested(one: str, other: str) -> bool:
    """Whether one region is, or lies in, the other."""
    return one in lineage(other) or other in lineage(one)


def leading_place(folded: str, within: str = "") -> tuple[int, str] | None:
    """The length and code of the longest name of a Chinese division that the text begins with."""
    for length in range(min(len(folded), _LONGEST_PLACE), 1, -1):
        for code in codes_by_name().get(folded[:length], ()):
            if code.isdigit() and (not within or within in lineage(code)[:-1]):
                return length, code
    return None


def _brand(rest: str) -> str:
    return _TRADE.split(rest, maxsplit=1)[0]
