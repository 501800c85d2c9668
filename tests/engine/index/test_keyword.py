from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.index.highlighting import Highlighter
from shisui.engine.index.query import parse_query
from shisui.engine.index.records import Entry
from shisui.engine.lexicon.loading import built_in

TEXTS = [
    "仔猪腹泻",
    "玉米 米价 价格",
    "本周玉米价格上涨",
    "防治小麦赤霉病",
    "番茄整枝",
    "水产養(yǎng)殖",
    "土壤pH值偏低",
    "phone",
]


@pytest.fixture(scope="module")
def index(open_index, tmp_path_factory):
    index = open_index(tmp_path_factory.mktemp("index"))
    index.replace([], [Entry(n, "", text, [f"parity:{n % 2}"]) for n, text in enumerate(TEXTS)])
    return index


def query(typed):
    return parse_query(typed, built_in())


def found(index, typed, filters=(), limit=10):
    return [TEXTS[number] for number in index.search(query(typed), filters, limit).ids]


@pytest.mark.parametrize(
    ("typed", "text", "highlights"),
    [
        ("猪", "仔猪腹泻", ["猪"]),
        ('"玉米价格"', "本周玉米价格上涨", ["玉米价格"]),
        ("小麦赤霉病怎么防治", "防治小麦赤霉病", ["防治", "小麦", "赤霉病"]),
        ("西红柿", "番茄整枝", ["番茄"]),
        ("养殖", "水产養(yǎng)殖", ["養殖"]),
        ("ＰＨ", "土壤pH值偏低", ["pH"]),
    ],
)
def test_finds_just_the_text_meant_and_shows_why(index, typed, text, highlights):
    assert found(index, typed) == [text]
    fragments = Highlighter(query(typed).highlights).mark(text)
    assert "".join(fragment.text for fragment in fragments if fragment.is_match) == "".join(highlights)


@pytest.mark.parametrize("typed", ["价格:玉米", "玉米(东北", '"玉米', "苞米"])
def test_punctuation_and_folk_names_do_not_hide_results(index, typed):
    assert set(found(index, typed)) == {"玉米 米价 价格", "本周玉米价格上涨"}


@pytest.mark.parametrize("typed", ["？！", '""', "航天飞机"])
def test_nothing_is_found_for_nothing(index, typed):
    assert found(index, typed) == []


def test_labels_filter_and_count(index):
    assert found(index, "玉米", [["parity:1"]]) == ["玉米 米价 价格"]
    assert found(index, "玉米", [[]]) == []
    assert index.count_labels(query("玉米"), []).counts == {"parity:0": 1, "parity:1": 1}


def test_a_limit_of_nothing_only_counts(index):
    assert index.search(query("玉米"), [], 0).total == 2
    assert found(index, "玉米", limit=0) == []


def test_another_reader_sees_a_replacement_at_once(open_index, tmp_path):
    writer, reader = open_index(tmp_path), open_index(tmp_path)
    writer.replace([1], [Entry(1, "玉米", "", [])])
    assert reader.search(query("小麦"), [], 10).ids == []
    writer.replace([1], [Entry(1, "小麦", "", [])])
    assert [reader.search(query(typed), [], 10).ids for typed in ("玉米", "小麦")] == [[], [1]]
    writer.replace([1, 2], [])
    assert reader.search(query(""), [], 10).total == 0


def test_every_word_can_be_demanded(index):
    asked = query("本周 苞米")
    assert index.search(asked, [], 10).total == 2
    assert index.search(replace(asked, every_word=True), [], 10).ids == [2]


def test_words_and_labels_are_listed_by_their_beginning(index):
    assert index.words_starting("玉", 1) == ["玉米"]
    assert set(index.labels_starting("parity:")) == {"parity:0", "parity:1"}


@settings(max_examples=30)
@given(st.text(max_size=60) | st.text('玉.*"@#&<~\\[(d', max_size=5))
def test_no_beginning_is_read_as_a_pattern(index, prefix):
    assert all(word.startswith(prefix) for word in index.words_starting(prefix, 5))


def test_a_snippet_is_cut_around_the_matches():
    fragments = Highlighter(["玉米", "价格"]).snippet("玉米" + "无关的话。" * 100 + "玉米价格上涨" + "其他的话。" * 100)
    assert [fragment.text for fragment in fragments if fragment.is_match] == ["玉米", "价格"]
    assert len("".join(fragment.text for fragment in fragments)) < 120


@given(st.text() | st.text('玉米猪价 "“”:-()*_a1'))
def test_no_query_is_an_error(index, typed):
    assert set(found(index, typed)) <= set(TEXTS)
    assert "".join(fragment.text for fragment in Highlighter(query(typed).highlights).mark(TEXTS[2])) == TEXTS[2]
