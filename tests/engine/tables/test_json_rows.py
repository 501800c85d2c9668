import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.engine.errors import InputError
from shisui.engine.tables.json_rows import json_sheet

ITEMS = [{"name": "白菜", "price": {"low": 1.5, "high": None}}, {"name": "番茄", "price": {"low": 3, "high": 4}}]


def rows(data, path=""):
    return json_sheet(json.dumps(data).encode(), path).rows


def test_the_main_list_is_flattened_and_gains_the_fields_around_it():
    assert rows({"day": "2026-03-05", "menu": [{"id": 1}] * 5, "data": {"unit": "斤", "list": ITEMS}}) == [
        ["name", "price.low", "price.high", "unit", "day"],
        ["白菜", "1.5", "", "斤", "2026-03-05"],
        ["番茄", "3", "4", "斤", "2026-03-05"],
    ]


@pytest.mark.parametrize("path", ["", "markets.items", "$.markets[*].items"])
def test_grouped_lists_are_one_sheet(path):
    found = rows({"markets": [{"name": "甲", "items": ITEMS}, {"name": "乙", "items": ITEMS[:1]}]}, path)
    assert [(row[0], row[-1]) for row in found] == [
        ("name", "parent.name"),
        ("白菜", "甲"),
        ("番茄", "甲"),
        ("白菜", "乙"),
    ]


@pytest.mark.parametrize("wrapper", ["%s", "/**/ cb && cb(%s);", "var rows = %s;"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_wrapped_replies_are_read_with_numbers_as_written(wrapper, encoding):
    content = (wrapper % '[{"品名":"大白菜","价格":1.20,"编号":110000000000000001}]').encode(encoding)
    assert json_sheet(content).rows[1] == ["大白菜", "1.20", "110000000000000001"]


def test_a_path_that_leads_nowhere_is_an_error_but_an_empty_last_page_is_not():
    assert rows({"data": {"list": []}}, "data.list") == []
    with pytest.raises(InputError, match=r"data\.rows"):
        rows({"data": {"list": ITEMS}}, "data.rows")


@pytest.mark.parametrize("content", [b"", b"<p>[1]</p>", b"[1],2\n3,4", b'{"a":', b"a,b"])
def test_other_content_is_not_json(content):
    assert json_sheet(content) is None


@pytest.mark.parametrize("depth", [50, 50_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(InputError, match="nests"):
        json_sheet(b"[" * depth + b"]" * depth)


@given(st.recursive(st.none() | st.floats() | st.text(), lambda s: st.lists(s) | st.dictionaries(st.text("ab."), s)))
def test_any_json_gives_a_rectangle(data):
    assert len(set(map(len, rows([data])))) <= 1


def test_nul_is_neither_kept_nor_dropped():
    assert json_sheet(b'[{"a\\u0000": "1\\u00002", "b": ["\\u0000"]}]').rows == [
        ["a\ufffd", "b"],
        ["1\ufffd2", "\ufffd"],
    ]
