import time
from dataclasses import replace

import pytest

from shisui.engine.index import finding
from shisui.engine.index.aliases import mined_aliases
from shisui.engine.index.highlighting import Highlighter
from shisui.engine.index.query import parse_query
from shisui.engine.index.records import Entry
from shisui.engine.index.spelling import Correction, Speller
from shisui.engine.lexicon.loading import built_in

NOW, YEAR = int(time.time()), 365 * 86_400


@pytest.fixture
def index_of(open_index, tmp_path):
    def build(*entries):
        index = open_index(tmp_path)
        index.replace([], [Entry(n, "", each, []) if isinstance(each, str) else each for n, each in enumerate(entries)])
        return index

    return build


def query(typed):
    return parse_query(typed, built_in())


def ids(index, typed):
    return index.search(query(typed), [], 10).ids


def corrected(index, typed):
    return Speller(built_in(), index.snapshot().word_frequency, lambda word: index.holds(word, [])).correct(typed)


def marked(typed, text):
    return [fragment.text for fragment in Highlighter(query(typed).highlights).mark(text) if fragment.is_match]


def test_a_minus_leaves_out_a_word_or_phrase_but_a_hyphen_or_sign_does_not(index_of):
    index = index_of("玉米期货", "玉米播种", "玉米耐寒-5度")
    assert set(ids(index, "玉米 -期货")) == set(ids(index, '玉米 -"玉米期货"')) == set(ids(index, "-期货")) == {1, 2}
    assert len(ids(index, "玉米-期货")) == len(ids(index, "玉米 -5度")) == 3


def test_sites_are_read_in_any_usual_spelling():
    read = query("玉米site：https://www.Example.gov.cn/a/b -site:bbs.example.com")
    assert (read.sites, read.excluded_sites, read.runs) == (("www.example.gov.cn",), ("bbs.example.com",), ("玉米",))


def test_chinese_quotes_inside_a_sentence_demand_nothing():
    assert query("“玉米价格” 吉林").phrases == query('吉林"玉米价格"').phrases == ("玉米价格",)
    assert query("所谓“蹲苗”是什么").phrases == ()


def test_filler_does_not_outrank_the_subject(index_of):
    index = index_of("老师我想问一下这是怎么回事", "大蒜播种")
    assert ids(index, "老师我想问一下大蒜怎么回事")[0] == 1


def test_a_name_is_not_read_across_two_words():
    assert "人参" not in query("工人参加培训").spellings


def test_near_matches_fill_a_short_list_only(index_of):
    index = index_of("豆苗移栽", "水库", *["育苗"] * finding.FEW_RESULTS)
    assert ids(index, "豆荚") == [0]
    assert index.search(query("育苗"), [], 20).total == finding.FEW_RESULTS


def test_an_ambiguous_name_finds_the_crop_but_the_crop_does_not_find_it(index_of):
    index = index_of("玉米追肥", "木头棒子")
    assert 0 in ids(index, "棒子")
    assert ids(index, "玉米") == [0]


@pytest.mark.parametrize(
    ("title", "text", "pairs"),
    [
        (
            "",
            "金珠果又名沙梨王,俗称金蛋子、黄疙瘩等。",
            {("沙梨王", "金珠果"), ("金蛋子", "金珠果"), ("黄疙瘩", "金珠果")},
        ),
        ("斑须蝽", "属半翅目蝽科,别名细毛蝽。", {("细毛蝽", "斑须蝽")}),
        ("今年我县的春耕工作进展顺利", "这里的人们都说它又叫好东西。", set()),
    ],
)
def test_aliases_are_mined_from_an_opening(title, text, pairs):
    assert set(mined_aliases(title, text)) == pairs


def test_a_mined_alias_finds_other_entries_and_follows_the_filters(index_of):
    index = index_of(Entry(0, "", "金珠果俗称黄疙瘩。", ["hidden"]), Entry(1, "金珠果修剪", "", ["public"]))
    asked = query("黄疙瘩怎么剪")
    widened = asked.with_aliases(index.aliases_in(asked.runs, []))
    assert index.search(widened, [["public"]], 10).ids == [1]
    assert "金珠果" in widened.highlights
    assert index.aliases_in(asked.runs, [["public"]]) == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("yumi", "玉米"), ("yu mi", "玉米"), ("YuMiShiFei", "玉米施肥"), ("小麦赤梅病 -yumi", "小麦赤霉病 -yumi")],
)
def test_pinyin_and_same_sound_typos_are_corrected(index_of, typed, meant):
    assert corrected(index_of("玉米施肥", "小麦赤霉病"), typed) == Correction(meant, is_sure=True)


@pytest.mark.parametrize("typed", ["玉米", '"yumi"', "shuidao", "iphone", "水稻纹哭病", "site:yumi.example"])
def test_nothing_is_corrected_to_what_the_collection_lacks_or_against_the_persons_wish(index_of, typed):
    assert corrected(index_of("玉米施肥"), typed) is None


def test_only_what_ages_is_ranked_by_its_date(index_of):
    dated = [(NOW - 3 * YEAR, True), (NOW - 3 * YEAR, False), (NOW, True)]
    index = index_of(*(Entry(n, "", "玉米", [], *each) for n, each in enumerate(dated)))
    assert ids(index, "玉米") == [2, 1, 0]
    assert index.search(replace(query("玉米"), since=NOW - YEAR), [], 10).ids == [2]


def test_scores_put_off_until_later_give_the_same_order(index_of, monkeypatch):
    index = index_of("玉米价格上涨", "玉米播种的格局", "大米价格", "价格", "玉米玉米")
    at_once = ids(index, "玉米价格")
    monkeypatch.setattr(finding, "MIN_FIRST_POSTINGS", 0)
    assert ids(index, "玉米价格") == at_once


def test_a_huge_set_of_results_is_counted_on_a_sample(index_of, monkeypatch):
    monkeypatch.setattr(finding, "MAX_COUNTED_EXACTLY", 100)
    index = index_of(*(Entry(n, "", "玉米" if n < 2000 else "小麦", ["all"]) for n in range(2020)))
    many, few = (index.count_labels(query(typed), []) for typed in ("玉米", "小麦"))
    assert (many.counts["all"], many.are_estimates) == (pytest.approx(2000, rel=0.1), True)
    assert (few.counts["all"], few.are_estimates) == (20, False)
    assert index.search(query("玉米"), [], 10).total == many.counts["all"]


def test_ids_found_by_other_means_keep_their_order_and_meet_the_conditions(index_of):
    index = index_of("甲", "乙", "丙期货")
    assert index.search(replace(query("玉米 -期货"), among=(1, 2, 0, 9)), [], 10).ids == [1, 0]


def test_latin_words_are_marked_whole():
    assert marked("ph", "pH5.5的phone") == ["pH"]
