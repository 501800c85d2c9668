import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.engine.lexicon.regions import PROVINCES, children, lineage, prefix_of, region_name, resolve_region


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("山东寿光", "370783"),
        ("山东省 潍坊市 寿光市", "370783"),
        ("寿光市", "370783"),
        ("370783", "370783"),
        ("北京朝阳区", "110105"),
        ("河北", "130000"),
        ("吉林市", "220200"),
        ("长沙", "430100"),
        ("延边州", "222400"),
        ("美国", "US"),
        ("朝阳区", None),
        ("河南寿光", None),
        ("999999", None),
        ("", None),
    ],
)
def test_typed_names_resolve_unless_unknown_or_shared(typed, code):
    assert resolve_region(typed) == code


def test_a_lineage_skips_the_levels_that_a_region_lacks():
    assert lineage("370783") == ["CN", "370000", "370700", "370783"]
    assert lineage("110105") == ["CN", "110000", "110105"]
    assert lineage("999999") == []


def test_a_prefix_drops_only_whole_levels():
    assert [prefix_of(code) for code in ("500000", "371000", "370783", "110110")] == ["50", "3710", "370783", "110110"]


def test_regions_have_full_names():
    assert [region_name(code) for code in ("370783", "CN", "JP")] == ["山东省潍坊市寿光市", "中国", "日本"]


def test_the_provinces_are_the_children_of_china():
    assert children(None)[0] == "CN"
    assert sorted(map(resolve_region, PROVINCES)) == children("CN")
    assert "370783" in children("370700")


@given(st.text("山东省吉林市朝阳区县37 ", max_size=50))
def test_whatever_is_typed_gives_a_known_region_or_none(typed):
    code = resolve_region(typed)
    assert code is None or lineage(code)[-1] == code
