import pytest
from django.utils import translation

from shisui.apps.catalog.category_names import ENGLISH
from shisui.apps.catalog.label_names import path_name
from shisui.apps.catalog.models import Document
from shisui.engine.lexicon.categories import DISCIPLINES, INSTITUTIONS, RESOURCE_TYPES


def test_every_category_has_an_english_name():
    branches = [branch for each in DISCIPLINES.values() for branch in each]
    assert set(ENGLISH) == {*DISCIPLINES, *branches, *INSTITUTIONS, *"/".join(RESOURCE_TYPES).split("/")}


@pytest.mark.parametrize(("language", "name"), [("en", "Fisheries › Aquaculture"), ("zh-hans", "水产 › 水产养殖")])
def test_a_category_is_named_in_the_readers_language(language, name):
    with translation.override(language):
        assert path_name("水产/水产养殖") == name


@pytest.mark.parametrize(
    ("text", "teaser"),
    [
        ("第一段。\n第二段。", "第一段。 第二段。"),
        ("价格如下。\n品名\t价格\n白菜\t1.2", "价格如下。"),
        ("\t品名\t价格\n1\t白菜\t1.2", "表格：品名、价格"),
        ("", ""),
    ],
)
def test_a_teaser_does_not_run_a_tables_cells_together(text, teaser):
    with translation.override("zh-hans"):
        assert Document(text=text).teaser == teaser
