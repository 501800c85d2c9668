import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from shisui.engine.classify.describing.places import places_named, region_in
from shisui.engine.extract.permits import numbers_in
from shisui.engine.lexicon.entries import Entry, Kind
from shisui.engine.lexicon.loading import current
from shisui.engine.opinion.names.firms import firm_key, parse_firm
from shisui.engine.opinion.names.spotting import firm_spans
from shisui.engine.text.folding import fold_characters, strip_pinyin, without_surrogates

MAX_CHARACTERS = 20_000
MAX_NAMES = 50  # of each sort
_MOST_GOODS = 10
_DOSAGE_FORM = re.compile(r"注射液|可溶性粉|预混剂|口服液|溶液|颗粒|粉针|乳油|可湿性粉剂|悬浮剂|[片粉散](?![碎布发])")
_CONTAMINANT = re.compile(r"黄曲霉毒素(?:[bm]1)?|呕吐毒素|玉米赤霉烯酮|二[噁恶]英|沙门氏菌|重金属|无机砷|总砷|镉")
# Lexicon entries that name a class of goods and no substance.
_GOODS = re.compile(r"(?:药|剂|疫苗|苗|制品|散|液|颗粒)$")
_SUBSTANCE_TOPICS = ("banned", "veterinary", "pesticides", "additives")


class Names(NamedTuple):
    firms: tuple[str, ...] = ()
    products: tuple[str, ...] = ()
    substances: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    region: str = ""


def names_in(title: str, text: str) -> Names:
    """Firms as they are written; products and substances by their standard names, the most mentioned first."""
    title = strip_pinyin(title)
    written = without_surrogates(f"{title}\n{strip_pinyin(text[:MAX_CHARACTERS])}"[:MAX_CHARACTERS])
    folded = fold_characters(written)
    spans = list(firm_spans(folded))
    products, substances = goods_in(_blanked(folded, spans))
    region = region_in(folded, len(title), current())
    return Names(
        _fullest(written[start:end] for start, end in spans)[:MAX_NAMES],
        products,
        substances,
        tuple(places_named(folded, current())),
        tuple(numbers_in(written))[:MAX_NAMES],
        region.value if region and region.value.isdigit() else "",
    )


def goods_in(folded: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The products and the substances. 恩诺沙星注射液 gives one of each."""
    products: Counter[str] = Counter()
    substances = Counter(name.upper() for name in _CONTAMINANT.findall(folded))
    for match in current().find(folded):
        if entry := next((each for each in match.entries if _is_substance(each)), None):
            substances[entry.name] += 1
            if form := _DOSAGE_FORM.match(folded, match.end):
                products[entry.name + form[0]] += 1
        elif entry := next((each for each in match.entries if _is_product(each, match.name)), None):
            products[entry.name] += 1
        elif match.name == "饲料":
            products[match.name] += 1
    return _leading(products), _leading(substances)


def _is_substance(entry: Entry) -> bool:
    return entry.kind is Kind.INPUT and entry.topic in _SUBSTANCE_TOPICS and not _GOODS.search(entry.name)


def _is_product(entry: Entry, name: str) -> bool:
    return entry.kind is Kind.INPUT or (entry.kind is Kind.COMMODITY and len(name) > 1 and name not in entry.ambiguous)


def _leading(counts: Counter[str]) -> tuple[str, ...]:
    return tuple(name for name, _ in counts.most_common(_MOST_GOODS))


def _blanked(folded: str, spans: list[tuple[int, int]]) -> str:
    """The 饲料 of 鲁丰饲料有限公司 is no product."""
    characters = list(folded)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _fullest(names: Iterable[str]) -> tuple[str, ...]:
    """Each firm once, without the short forms that a report goes on to use."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings[firm_key(name)] = max(spellings.get(firm_key(name), ""), name, key=len)
    firms = {name: parse_firm(name) for name in list(spellings.values())[: 2 * MAX_NAMES]}
    return tuple(
        name
        for name, firm in firms.items()
        if not any(
            firm.may_be(other) and firm.rest in other.rest and len(fuller) > len(name)
            for fuller, other in firms.items()
        )
    )
