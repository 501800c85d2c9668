"""The one region that a text is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import rjieba
from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from shisui.engine.classify.verdict import Label, Scheme
from shisui.engine.lexicon.entries import Kind
from shisui.engine.lexicon.loading import DATA
from shisui.engine.lexicon.matching import Lexicon
from shisui.engine.lexicon.parsing import parse_entries
from shisui.engine.lexicon.regions import CHINA, COUNTRIES, codes_by_name, lineage, own_name, resolve_region

_TITLE_WEIGHT = 3.0
_LEAD_WEIGHT = 2.0
_LEAD_CHARACTERS = 80
_LEAST_WEIGHT = 2.0
_LEAST_SHARE = 0.6  # of the weight at its level, for a region to be the subject
_READ_CHARACTERS = 800  # a text has shown its region by then
_MOST_PLACES = 16
_NATIONAL_WEIGHT = 3.0
_LONGEST_ADDRESS = 30
_REACH = 2  # the characters on either side of a name that the segmenter sees
_PLACE_ENDINGS = tuple("省市县区州旗盟")
# What follows a name in a dateline, in the name of a body that works far beyond the place, or in a street's.
_NOT_THE_PLACE = re.compile(
    r" ?(?:\d+ ?月 ?\d+ ?日 ?)?专?[电讯](?![商力网子视])|.{0,4}(?:大学|交易所)|时间|[日晚商时]报|新闻"
    r"|[东西南北中]?路|[镇村街]"
)
_CROP_NEWS = re.compile(r".{0,6}(?:价|丰收|开镰|上市|收[购获割]|产[业量区]|面积|[出进]口|[增减]产|滞销|受灾)")


class _Place(NamedTuple):
    name: str
    codes: tuple[str, ...]
    weight: float
    certain: bool  # it cannot be an ordinary word


def region_in(text: str, title_length: int, lexicon: Lexicon) -> Label | None:
    """Walk down from the country while one region holds most of the weight of its level."""
    places = list(_places_in(text, title_length, lexicon))
    weights, words = _weigh(places)
    path: tuple[str, ...] = ()
    while below := [other for other in weights if other[:-1] == path]:
        leader = max(below, key=weights.__getitem__)
        if weights[leader] < max(_LEAST_WEIGHT, _LEAST_SHARE * sum(map(weights.__getitem__, below))):
            break
        if path and weights[leader] < weights[path] / 3:
            break  # an example within a text about the wider region
        path = leader
    if not path or (path == (CHINA,) and not _is_national(places, weights[path])):
        return None
    return Label(Scheme.REGION, path[-1], tuple(dict.fromkeys(words[path]))[:3])


def region_named(name: str) -> str | None:
    """The region that a body's name begins with: 寿光 for 山东寿光蔬菜网."""
    for length in range(min(len(name), _LONGEST_ADDRESS), 1, -1):
        head = name[:length]
        if head not in _gazetteer().ordinary and (code := resolve_region(head)) and not head.isascii():
            return code
    return CHINA if name.startswith(("全国", "国家", "中华", "中央", "农业农村部")) else None


def places_named(text: str, lexicon: Lexicon) -> list[str]:
    """The Chinese divisions in the opening of a folded text, each by its own full name."""
    places = list(_places_in(text, 0, lexicon))
    sure = _sure_codes(places)
    codes = (_meant(place, sure) for place in places)
    return [own_name(code) for code in dict.fromkeys(codes) if code and code not in COUNTRIES]


def _is_national(places: list[_Place], weight_within_china: float) -> bool:
    """Neither a list of provinces nor a passing 我国 makes a text national."""
    own_weight = sum(place.weight for place in places if place.codes == (CHINA,))
    return own_weight >= max(_NATIONAL_WEIGHT, weight_within_china / 2)


def _weigh(places: list[_Place]) -> tuple[dict[tuple[str, ...], float], dict[tuple[str, ...], list[str]]]:
    """The weight and the names behind each lineage. A county also counts for all that it lies in."""
    sure = _sure_codes(places)
    weights: dict[tuple[str, ...], float] = defaultdict(float)
    words: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for place in places:
        if code := _meant(place, sure):
            for path in _paths(code):
                weights[path] += place.weight
                words[path].append(place.name)
    return weights, words


def _sure_codes(places: list[_Place]) -> set[str]:
    return {place.codes[0] for place in places if place.certain and _is_one_region(place.codes)}


def _places_in(text: str, title_length: int, lexicon: Lexicon) -> Iterator[_Place]:
    gazetteer = _gazetteer()
    previous_end = -1
    trusted: set[str] = set()  # repeats go unchecked, because checking is the dear step
    for index, start, end in gazetteer.automaton.find_matches_as_indexes(text[:_READ_CHARACTERS])[:_MOST_PLACES]:
        name = gazetteer.names[index]
        codes = gazetteer.codes[name]
        if not codes or _NOT_THE_PLACE.match(text, end):
            continue
        continues_address = start == previous_end
        if not continues_address and name not in trusted and _is_part_of_another_word(text, start, end, lexicon):
            continue
        previous_end = end
        trusted.add(name)
        weight = _TITLE_WEIGHT if start < title_length else 1.0
        if text[end : end + 1] == "、" or text[start - 1 : start] == "、":
            weight /= 3
        elif title_length <= start < title_length + _LEAD_CHARACTERS and codes[0] not in COUNTRIES:
            weight = _LEAD_WEIGHT
        yield _Place(name, codes, weight, is_plainly_a_place(name))


def _meant(place: _Place, sure: set[str]) -> str | None:
    """A doubtful or shared name needs itself, or a region that it lies in, to be named plainly."""
    if place.certain and _is_one_region(place.codes):
        return place.codes[0]
    supported = tuple(code for code in place.codes if not sure.isdisjoint(_paths(code)[-1][1:]))
    return supported[0] if supported and _is_one_region(supported) else None


@cache
def _is_one_region(codes: tuple[str, ...]) -> bool:
    """True also of 长沙, a city and its county, and of 河北, which dwarfs the district of that name."""
    return codes[0].endswith("0000") or all(codes[0] in lineage(code) for code in codes)


@cache
def _paths(code: str) -> tuple[tuple[str, ...], ...]:
    levels = tuple(lineage(code))
    return tuple(levels[: depth + 1] for depth in range(len(levels)))


@cache
def is_plainly_a_place(name: str) -> bool:
    gazetteer = _gazetteer()
    if name in gazetteer.ordinary or not gazetteer.codes[name]:
        return False
    if len(name) > 2 or name.endswith("县") or any(code in COUNTRIES for code in gazetteer.codes[name]):
        return True
    return gazetteer.codes[name][0].endswith("00") or rjieba.tag(name) == [(name, "ns")]


def _is_part_of_another_word(text: str, start: int, end: int, lexicon: Lexicon) -> bool:
    if end - start > 2 and text[end - 1] in _PLACE_ENDINGS:
        return False
    return (end - start == 2 and _cuts_a_word(text, start, end)) or _names_a_variety(text, start, end, lexicon)


def _names_a_variety(text: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """True in 北京鸭 and 山东大葱, but not in 山东大葱价格, which is news of the place."""
    for match in lexicon.find(text[start : end + 6]):
        kinds = {entry.kind for entry in match.entries}
        holds_place = match.start == 0 and match.end > end - start and kinds - {Kind.TERM, Kind.FOREIGN}
        if holds_place or (match.start == end - start and Kind.COMMODITY in kinds):
            return not (Kind.COMMODITY in kinds and _CROP_NEWS.match(text, start + match.end))
    return False


def _cuts_a_word(text: str, start: int, end: int) -> bool:
    """True of 南京 in 河南京广 and of 日本 in 今日本地."""
    word_end = max(start - _REACH, 0)
    for word in rjieba.cut(text[word_end : end + _REACH], hmm=False):
        word_start, word_end = word_end, word_end + len(word)
        if word_start < start < word_end or start < word_start < end < word_end:
            return True
    return False


class _Gazetteer(NamedTuple):
    names: list[str]
    codes: dict[str, tuple[str, ...]]
    ordinary: set[str]
    automaton: AhoCorasick


@cache
def _gazetteer() -> _Gazetteer:
    codes = dict(codes_by_name())
    ordinary: set[str] = set()
    for line in parse_entries((DATA / "categories/places.txt").read_text(encoding="utf-8"), Kind.TERM):
        if line.name == "ordinary":
            ordinary.update(line.aliases)
        else:
            codes.update(dict.fromkeys(line.aliases, () if line.name == "nowhere" else (line.name,)))
    names = list(codes)
    automaton = AhoCorasick(
        names, MatchKind.LeftmostLongest, store_patterns=False, implementation=Implementation.ContiguousNFA
    )
    return _Gazetteer(names, codes, ordinary, automaton)
