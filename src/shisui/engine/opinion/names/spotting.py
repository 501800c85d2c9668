"""Where firms are named. A name's ending is easy to see; the work is in finding where it begins."""

import re
from collections.abc import Iterator

import rjieba

from shisui.engine.classify.describing.places import is_plainly_a_place
from shisui.engine.opinion.names.firms import TRADES, leading_place, parse_firm

_LONGEST_NAME = 30
_LONGEST_BRAND = 8
_ENDING = re.compile(
    r"(?P<legal>(?:有限|股份)(?:责任)?公司|专业合作社)|(?<![子母分支总])公司|集团(?!有限|股份|公司|化)|合作社|"
    r"(?:饲料|兽药|制药|药品|加工|食品|化工|化肥|农药|肉联|屠宰|制品)厂(?![家商房区])|"
    r"(?:养殖|养[猪鸡鸭牛羊]|种[猪鸡禽畜]|屠宰|家庭农|[牧渔])场|经营部|门市部|经销[部处]|(?:兽药|渔药|饲料|农资)(?:店|服务部)|"
    r"超市(?![^\W\d]{0,6}公司)"
)
_RUN = re.compile(r"(?:[^\W_]|·|\([^\W\d]{2,6}\))+$")
_LEAD_IN = re.compile(
    r".*(?:标[称示注识]为?|生产(?:企业|厂家|单位|商)?|供[货应]商|经销商|企业|厂家|当事人|被告人?|原告|单位|[子母分]公司|旗下|[所下]属|位于|来自|产自|"
    r"涉[及事案嫌]|包括|以及|查[处获封出扣]|发现|责令|要求|通报|曝光|显示|检查|抽[检查样]|调查|处罚|吊销|注销|撤销|约谈|召回|销往|购[进买自]|委托|"
    r"记者|报道|获悉|关于|针对|[执依]法|人员|[管业牧监商生安察药]局|部门|法院|检察院|[大支总]队|政府|名为|分别|其中|随后|目前|此前|[近昨今当]日|日前|"
    r"\d[年月日号时家批次吨]+|[一两三几多这那该各每]家|的|了|是)[对将在向从]?"
)
_FUNCTION_WORDS = frozenset(
    "在对由从向与和及或为被将把给到至于如即经据系称等该其某各本此这那他她有让使因但而并也就都还又已后前时自往像如同占"
)
_GRAMMAR_TAGS = frozenset(("p", "c", "r", "t", "uj", "ul", "u", "y"))
_NOT_BRAND_TAGS = _GRAMMAR_TAGS | {"v", "d", "f", "m", "q", "ad", "vn", "l", "i"}
_NAME_TAGS = frozenset(("nz", "nr", "nrt", "nrfg", "nt", "ns", "x", "eng"))
_NOT_A_FIRM = re.compile(r"某|[x×*]{2}|检[测验]|认证|[报杂]社|传媒|日报|新闻|广播|律师|证券|咨询|保险|期货|[一该]公司$")
# Words that describe a firm, though the segmenter takes some for names.
_DESCRIBING = re.compile(
    r"上市|普通|正规|[中大]小|[大中小]型|部分|中国|[东西][南北]|华[东南北中]|规模|周边|[国私民]营|[外合]资|跨国|黑"
)
_ONLY_TRADES = re.compile(f"(?:{TRADES})*")


def firm_spans(folded: str) -> Iterator[tuple[int, int]]:
    previous = 0
    for ending in _ENDING.finditer(folded):
        run = _RUN.search(folded, max(previous, ending.start() - _LONGEST_NAME), ending.start())
        if run and (head := _head(run[0], ending[0], bool(ending["legal"]))):
            name = head + ending[0]
            if not _NOT_A_FIRM.search(folded[max(ending.end() - len(name) - 1, 0) : ending.end()]):
                yield ending.end() - len(name), ending.end()
        if ending[0] != "集团" or run:
            previous = ending.end()


def _head(run: str, ending: str, is_legal: bool) -> str:
    """The part of the words before an ending that belongs to the name, if they hold a brand."""
    if lead_in := _LEAD_IN.match(run):
        run = run[lead_in.end() :]
    words = rjieba.tag(run)
    head = _from_place(words) or _from_brand(words, is_legal)
    brand = parse_firm(head + ending).brand
    if not 2 <= len(brand) <= _LONGEST_BRAND or brand[0].isdigit() or _ONLY_TRADES.fullmatch(head):
        return ""
    return head if is_legal or _is_coined(brand, bool(leading_place(head))) else ""


def _from_place(words: list[tuple[str, str]]) -> str:
    """A registered name begins with its place: the last address that leaves room for a brand."""
    head, after_address = "", 0
    rest = "".join(word for word, _ in words)
    for word, tag in words:
        brand_length = after_address - len(rest)  # of what has been passed since the address ended
        if not head or brand_length >= 2:
            if _begins_address(rest):
                head, after_address = rest, len(rest) - _address_length(rest)
            elif _is_grammar(word, tag):
                head = ""
        elif brand_length == 0 and _is_grammar(word, tag) and word not in "和同如时本":  # these begin many brands
            head = ""
        rest = rest[len(word) :]
    return head


def _begins_address(rest: str) -> bool:
    """But not the place in 鲁丰(潍坊)饲料 or 鲁丰饲料潍坊."""
    place = leading_place(rest)
    return place is not None and is_plainly_a_place(rest[: place[0]]) and rest[place[0] : place[0] + 1] not in (")", "")


def _address_length(text: str) -> int:
    length, code = 0, ""
    while place := leading_place(text[length:], code):
        length, code = length + place[0], place[1]
    return length


def _from_brand(words: list[tuple[str, str]], is_legal: bool) -> str:
    head = ""
    for word, tag in reversed(words):
        has_brand = len(_ONLY_TRADES.sub("", head)) >= 2 and head[0] != ")" and head.count(")") == head.count("(")
        is_trade = _ONLY_TRADES.fullmatch(word)
        if _is_grammar(word, tag) and (has_brand or not is_legal):
            break
        if has_brand and head[0] != "(" and not is_trade and (tag in _NOT_BRAND_TAGS or not is_legal):
            break
        head = word + head
    return head


def _is_grammar(word: str, tag: str) -> bool:
    return word in _FUNCTION_WORDS or (len(word) > 1 and tag in _GRAMMAR_TAGS)


def _is_coined(brand: str, follows_place: bool) -> bool:
    """True of 鲁丰, and not of the ordinary words in 大型饲料公司 or 上市公司."""
    words = rjieba.tag(brand, hmm=False)
    if any(_is_grammar(word, tag) for word, tag in words) or leading_place(brand) or brand[0] in "一省市县区镇村":
        return False
    if len(brand) > 4 or _DESCRIBING.match(brand) or brand.endswith(("镇", "村", "乡")):
        return False
    return all(len(word) == 1 or tag in _NAME_TAGS for word, tag in words) or (follows_place and len(words) > 1)
