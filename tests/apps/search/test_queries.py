from datetime import timedelta

import pytest
from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.search import searching
from shisui.apps.search.indexing import index_pending
from shisui.apps.search.labels import entry_of
from shisui.apps.search.models import PendingDocument
from shisui.apps.search.searching import Search, suggestions, term_statistics
from shisui.apps.sources.models import Visibility
from tests.support.documents import add_document, add_source

pytestmark = pytest.mark.django_db


def add(title, text="", source=None, **fields):
    number = add_document((title, text or f"{title}。"), source).pk
    Document.objects.filter(pk=number).update(**{"status": "kept"} | fields)
    PendingDocument.note([number])
    index_pending()
    return Document.objects.get(pk=number)


def titles(typed, chosen=None, **options):
    return [hit.document.title for hit in Search(typed, chosen, **options).results(10).hits]


@pytest.mark.parametrize(("typed", "found"), [("西红柿", "番茄"), ("苞米", "玉米"), ("養殖", "养殖"), ("yumi", "玉米")])
def test_another_spelling_finds_the_word_and_marks_it(typed, found):
    add(f"谈谈{found}")
    (hit,) = Search(typed).results(10).hits
    assert [fragment.text for fragment in hit.title if fragment.is_match] == [found]


def test_a_sure_correction_is_used_and_a_doubtful_one_is_offered():
    add("小麦赤霉病防治")
    sure, doubtful = Search("赤梅病"), Search("小卖防治")
    assert (sure.did_you_mean, sure.corrected) == ("赤霉病", True)
    assert (doubtful.did_you_mean, doubtful.corrected) == ("小麦防治", False)


def test_a_site_covers_its_subdomains():
    add("玉米播种", url="https://www.a.gov.example/1")
    add("玉米收获", url="https://nota.gov.example/1")
    add("玉米储藏", url="")
    assert titles("玉米 site:a.gov.example") == ["玉米播种"]
    assert set(titles("site:gov.example")) == {"玉米播种", "玉米收获"}
    assert set(titles("玉米 -site:a.gov.example")) == {"玉米收获", "玉米储藏"}
    assert titles("玉米 site:elsewhere.example") == []


def test_dates_sort_and_narrow():
    add("玉米玉米", listed_at=timezone.now() - timedelta(days=40))
    add("今年玉米播种", listed_at=timezone.now())
    assert titles("玉米", newest_first=True) == ["今年玉米播种", "玉米玉米"]
    assert titles("玉米", {"since": "30"}) == ["今年玉米播种"]
    assert len(titles("玉米", {"since": "x"})) == 2


def test_only_dated_news_and_prices_age():
    cases = [("资讯", timezone.now()), ("市场", timezone.now()), ("科技/技术", timezone.now()), ("资讯", None)]
    documents = [Document(resource=kind, published_at=day, listed_at=timezone.now()) for kind, day in cases]
    assert [entry_of(each).ages for each in documents] == [True, True, False, False]


def test_hidden_documents_lend_no_words_aliases_corrections_or_counts():
    add("玉米螟防治", "金珠果俗称黄疙瘩。小麦赤霉病。", add_source(visibility=Visibility.INTERNAL))
    add("玉米播种", "玉米要早播。金珠果也是。")
    assert suggestions("东北 玉") == ["东北 玉米"]
    assert suggestions("yum") == ["玉米"]
    assert (titles("黄疙瘩"), Search("赤梅病").did_you_mean) == ([], None)
    assert len(titles("黄疙瘩", public_only=False)) == 2
    counted = term_statistics("玉米")
    assert (counted.documents, counted.occurrences) == (1, 2)


def test_the_semantic_mode_filters_what_the_spaces_offer(monkeypatch):
    documents = [add("小麦播种"), add("水稻插秧", source=add_source(visibility=Visibility.INTERNAL)), add("大豆收获")]
    monkeypatch.setattr(searching.retrieval, "nearest", lambda typed, limit: [each.pk for each in documents[::-1]])
    assert titles("庄稼", mode="semantic") == ["大豆收获", "小麦播种"]
    assert titles("庄稼 -大豆", mode="semantic") == ["小麦播种"]
