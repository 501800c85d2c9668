"""What a sum of money is the price of.

Only words known to join a product to its price may stand between them. Any other wording gives no price,
which is what keeps out costs, fines, yields and the like without a list of them all.
"""

import re
from typing import NamedTuple

from shisui.engine.extract.prices.prose.amounts import BLANK, MOVE, PER
from shisui.engine.extract.prices.prose.places import FUNCTION_WORDS, REGION
from shisui.engine.lexicon.entries import Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.lexicon.matching import Match

PRICE_TYPE = re.compile("批发|零售|收购|出栏|出场|出厂|进厂|地头|田头|产地|塘口|出塘|到货|到厂|到港|出库")
_LINK = re.compile(
    rf"(?:{PRICE_TYPE.pattern}|{PER.pattern}|(?:{MOVE}|调整|恢复)[至到为]|价格|价位|行情|加权|平均|最[高低]|主流|市场|集市|现货"
    r"|销售|成交|交易|单价|分别|依次|[维保]持|稳定|持稳|持平|集中|运行|徘徊|普遍|基本|一般|继续|小幅|大幅|略有|有所|较[高低]"
    r"|达到|高达|低至|卖到|区间|目前|当前|今[日天]|本[周期]|当日|最新|大约|已经|则是|全[国省市县]|\(元/\w{1,5}\)"
    rf"|[均价报售卖为是在达约至于以仅仍已则也都的现周日:： ¥{BLANK}])$"
)
_GRADE = re.compile(r"(?:国标)?[特一二三四五1-5][级等]品?|统货")
_ORIGIN = re.compile(r"来自(\w{2,8}?)的|产地:?(\w{2,8})\)|(\w{2,5}?)(?<![主水国特生畜农土高])产的?(?=\w)(?![品区地量])")
_NAME_EDGE = re.compile(
    rf"{FUNCTION_WORDS}|[^\w#.%-]|^\d{{1,2}}\.(?!\d)|[和及与有为等如]|以及|包括|省份|市场[上内]?|地区|[产销]区|集团|股份|公司|主流|品种|价格|平均|{PER.pattern}|{MOVE}"
    rf"|批发|零售|收购|出栏|销售|[一二三四五]是|{_GRADE.pattern}"
)
_JOINER = re.compile("以及|[、和及与]")
_NOTE = re.compile(r"\([^()]{1,12}\)$")
_FOOD_ENDING = re.compile(
    r"\w{1,5}[菜瓜果椒豆菇菌笋薯葱蒜姜鱼虾蟹贝肉骨排蛋鸡鸭鹅猪牛羊米麦粉油粕桃梨橙柑橘桔柚枣莓奶乳]"
)
_SUFFIX = re.compile("[苗肉干片仁粉油籽头尖苔薹腿翅胸条]?")
_BASKET = re.compile(r"(?:蔬菜|水果|果品|[水畜农]产品?|粮食|粮油|畜禽|饲料原料|[^\W]类|产品|\d种\w*)$")
_NOT_FOR_SALE = re.compile(r"[汽柴原燃品]油|^[\d一两二三四五几每]{1,3}(?:[个只盘份斤]|公斤)|^[菜肉鱼油米粉果]$")
_SURE_ALONE = "猪牛羊鸡鸭鹅梨桃杏枣橙柚姜葱蒜藕虾蟹"  # other one-character names, such as 花, are mostly other words
_LONGEST_QUALIFIER = 5
_HIDDEN = "〇"  # a letter that no pattern here names


class Name(NamedTuple):
    start: int
    end: int
    grade: str | None = None
    origin: str | None = None


def links_start(lead: str) -> int:
    """Where the joining words begin, at the end of the text that leads up to a sum."""
    end = len(lead.rstrip(BLANK + " "))
    floor = max((match.end for match in _products(lead) if not _LINK.search(match.name)), default=0)
    while end > floor and (link := _LINK.search(lead, max(end - 10, floor), end)):
        end = link.start()
    return end


def names_ending(phrase: str) -> list[Name]:
    """The product that the phrase ends in, or the several that it lists."""
    masked = _masked(phrase)
    names: list[Name] = []
    end = len(phrase)
    while name := _name_ending(phrase[:end], masked[:end]):
        names.insert(0, name)
        before = max(
            (grade.start() for grade in _GRADE.finditer(phrase[: name.start]) if grade.end() == name.start),
            default=name.start,
        )
        joiners = [match for match in _JOINER.finditer(masked, max(before - 2, 0), before) if match.end() == before]
        if not joiners:
            break
        end = joiners[0].start()
    return names


def names_mentioned(clause: str) -> list[Name] | None:
    """What a clause with no price is about: None if it names no product, and empty if it is unclear which."""
    products = _products(clause)
    if not products:
        return None
    names = names_ending(clause[: products[-1].end])
    return names if names and names[0].start <= products[0].start else []


def _name_ending(phrase: str, masked: str) -> Name | None:
    note = _NOTE.search(phrase)
    end = note.start() if note else len(phrase)
    start = max((edge.end() for edge in _NAME_EDGE.finditer(masked, 0, end)), default=0)
    origin = _ORIGIN.search(masked, start, end) or _ORIGIN.search(masked, max(start - 12, 0))
    if origin and start < origin.end() < end:
        start = origin.end()
    if (region := REGION.match(masked, start, end)) and region.end() < end:
        start = region.end()
    products = _products(phrase[start:end])
    if products and _SUFFIX.fullmatch(phrase, start + products[-1].end, end):
        if products[0].start > _LONGEST_QUALIFIER:
            start += products[0].start
    elif not _FOOD_ENDING.fullmatch(phrase, start, end):
        return None
    if _BASKET.search(phrase, start, end) or _NOT_FOR_SALE.search(phrase[start:end]):
        return None
    grade = _GRADE.search(phrase, max(start - 5, 0))
    if note and not (_GRADE.search(note[0]) or re.search("产|元/|[/每(]公?斤", note[0])):
        end = note.end()
    return Name(start, end, grade and grade[0], origin and phrase[slice(*origin.span(origin.lastindex or 0))])


def _products(text: str) -> list[Match]:
    sold = (Kind.COMMODITY, Kind.INPUT)
    return [
        match
        for match in current().find(text)
        if (len(match.name) > 1 or match.name in _SURE_ALONE) and any(entry.kind in sold for entry in match.entries)
    ]


def _masked(phrase: str) -> str:
    """With known names hidden, so that 和牛 and 上海青 are not cut apart."""
    for match in _products(phrase):
        phrase = phrase[: match.start] + _HIDDEN * len(match.name) + phrase[match.end :]
    return phrase
