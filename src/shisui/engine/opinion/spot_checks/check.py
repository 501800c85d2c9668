import re
from dataclasses import dataclass

from shisui.engine.lexicon.entries import Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.text.folding import fold

_FARM_NUMBER = re.compile(r"兽药|饲[证添预准]|农肥|^pdn?\d")
_FARM_WORDS = re.compile(
    r"饲料|饲用|预混[料剂合]|兽用|兽药|渔药|水产用|可溶性粉|种[猪鸡禽畜蛋牛羊]|冷?冻精|精液|苗种|农药|肥料"
)
_FARM_MAKER = re.compile(r"兽药|渔药|动物药|动物保健|动保|饲料")
_FOOD = re.compile(r"食品|食用|人用|国药准字")


@dataclass(frozen=True)
class Check:
    """One sample."""

    product: str = ""
    maker: str = ""
    seller: str = ""
    number: str = ""
    batch: str = ""
    item: str = ""  # several, joined by ；, as are their results and limits
    result: str = ""
    limit: str = ""
    failed: bool = False
    category: str = ""
    disowned: bool = False  # the maker on the label denies having made it, so is the victim
    in_farm_table: bool = False  # the table says that it is of veterinary drugs or feed


def is_farm_input(check: Check) -> bool:
    """Whether the sample is a feed, drug or the like, and not a food or a medicine for people."""
    named, number = fold(f"{check.product} {check.category}"), fold(check.number)
    if _FARM_NUMBER.search(number) or _FARM_WORDS.search(named):
        return True
    if _FOOD.search(f"{named} {number}"):
        return False
    product = fold(check.product)
    entries = [(match, entry) for match in current().find(product) for entry in match.entries]
    if check.in_farm_table or _FARM_MAKER.search(fold(check.maker)):
        return not any(entry.kind is Kind.COMMODITY and match.end == len(product) for match, entry in entries)
    return any(
        entry.topic in ("feeds", "fertilisers") and match.end == len(product) and match.name not in entry.ambiguous
        for match, entry in entries
    )
