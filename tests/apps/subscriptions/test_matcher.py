from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.apps.subscriptions.matcher import Matcher, rule_of
from shisui.engine.index.query import parse_query
from shisui.engine.index.records import Entry
from shisui.engine.lexicon.loading import current

LABELS = ["site:nync.example.gov.cn", "commodity:蔬菜"]
TEXTS = [
    "番茄价格上涨",
    "西红柿 期货",
    "玉米\n价格",
    "玉 米价 格",
    "仔猪 H5N1 corn",
    "養殖补贴 popcorn 2.5",
    "猪价 补贴 玉米期货",
]
PIECES = [
    "番茄",
    "西红柿",
    "玉米",
    "价格",
    "猪",
    "养殖",
    "corn",
    "h5n1",
    "2.5",
    "怎么",
    "最近",
    '"玉米价格"',
    "-期货",
    "-corn",
    "补贴",
]


def meets(typed, text, filters=()):
    return any(Matcher([rule_of(parse_query(typed, current()), filters)]).matching([Entry(1, "", text, LABELS)]))


@pytest.mark.parametrize(
    ("typed", "text", "expected"),
    [
        ("西红柿 价格", "番茄的价格", True),
        ("西红柿 价格", "白菜的价格", False),
        ("最近玉米怎么样", "玉米丰收", True),
        ("养殖", "養殖", True),
        ('"玉米价格"', "玉米的价格", False),
        ("玉米 -期货", "玉米期货", False),
        ("-期货", "玉米", True),
        ("corn", "popcorn", False),
        ("玉米 site:gov.cn", "玉米", True),
        ("玉米 site:ov.cn", "玉米", False),
        ("玉米 -site:example.gov.cn", "玉米", False),
    ],
)
def test_a_search_needs_every_real_word(typed, text, expected):
    assert meets(typed, text) is expected


def test_a_match_has_a_label_of_each_filter():
    assert meets("", "番茄", [["commodity:蔬菜"]])
    assert not meets("番茄", "番茄", [["commodity:蔬菜"], []])


@pytest.fixture(scope="module")
def indexed(open_index, tmp_path_factory):
    entries = [Entry(number, TEXTS[number - 1], text, []) for number, text in enumerate(TEXTS)]
    index = open_index(tmp_path_factory.mktemp("index"))
    index.replace([], entries)
    return index, entries


@settings(max_examples=150)
@given(pieces=st.lists(st.sampled_from(PIECES), min_size=1, max_size=3), between=st.sampled_from([" ", ""]))
def test_it_agrees_with_the_index(indexed, pieces, between):
    index, entries = indexed
    query = replace(parse_query(between.join(pieces), current()), every_word=True)
    matcher = Matcher([rule_of(query, [])])
    assert {pk for _, ids in matcher.matching(entries) for pk in ids} == set(index.search(query, [], 10).ids)


@given(st.text(max_size=20), st.text(max_size=20))
def test_no_search_or_text_is_an_error(typed, text):
    assert meets(typed, text) in (True, False)
