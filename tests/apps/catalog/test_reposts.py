from datetime import date
from itertools import permutations

import opencc
import pytest

from shisui.apps.catalog import reviewing
from shisui.apps.catalog.attaching import attach
from shisui.apps.catalog.drafts import draft
from shisui.apps.catalog.exporting import in_full
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import public_documents
from shisui.apps.search.indexing import index_pending
from shisui.apps.search.searching import Search
from shisui.apps.sources.models import Page
from shisui.engine.extract.article import Article
from tests.support.documents import add_document, add_source
from tests.support.texts import FOOTBALL, PIGS, TOMATO, WHEAT

TEXT = "\n".join([PIGS[1], WHEAT[1], TOMATO[1]])
ARTICLE = (PIGS[0], TEXT)


def found(typed, **chosen):
    return [hit.document for hit in Search(typed, chosen).results(10).hits]


def test_forty_reposts_show_once_under_the_trusted_copy(client_as):
    glossed = opencc.OpenCC("s2t").convert(TEXT).replace("養", "養(yǎng)")
    texts = [TEXT, glossed, f"这篇文章值得一读。\n{TEXT}", TEXT[:-25]]
    copies = [add_document(("转载", texts[n % 4])) for n in range(40)]
    head = add_document(ARTICLE, add_source(institution="政府"), date(2026, 3, 9))
    assert list(public_documents()) == found("养殖") == [head]
    assert found("养殖", source=str(copies[1].source_id)) == [copies[1]]
    assert in_full(Document.objects.get(pk=copies[1].pk))["repost_of"] == head.key
    assert copies[1].get_absolute_url() in client_as(None).get(head.get_absolute_url()).text


@pytest.mark.parametrize("order", list(permutations([("", 1), ("院校", 2), ("政府", 3)])))
def test_the_head_does_not_depend_on_the_order_of_arrival(db, order):
    for institution, day in order:
        add_document(ARTICLE, add_source(institution=institution), date(2026, 3, day))
    assert public_documents().get().source.institution == "院校"


@pytest.mark.parametrize(
    "pair",
    [("请于3月5日前上报。", "请于3月6日前上报。"), ("寿光市农业农村局", "青州市农业农村局"), ("均价2.5", "均价2.55")],
)
@pytest.mark.parametrize("template", ["{}\n" + TEXT, TEXT + "\n{}", TEXT.replace("\n", "\n{}\n", 1)])
def test_notices_from_one_template_stay_apart(db, template, pair):
    for filling in pair:
        add_document(("通知", template.format(filling)))
    assert public_documents().count() == 2


@pytest.mark.parametrize("hiding", ["internal", "review", "dropped"])
def test_a_hidden_head_neither_hides_a_public_copy_nor_shows(client_as, hiding):
    head, copy = add_document(ARTICLE, add_source(institution="政府")), add_document(ARTICLE)
    if hiding == "dropped":
        reviewing.drop(Document.objects.filter(pk=head.pk))
    else:
        head.source.visibility = hiding
        head.source.save()
    assert list(public_documents()) == found("养殖") == [copy]
    assert head.get_absolute_url() not in client_as(None).get(copy.get_absolute_url()).text


def test_a_changed_page_leaves_its_cluster_and_the_rest_stay_together(db):
    first, second, _ = (add_document(ARTICLE, key="a") for _ in range(3))
    add_document(WHEAT, first.source, key="a")
    assert set(public_documents()) == {first, second}


def test_a_takedown_covers_present_and_later_copies(client_as):
    _, copy = add_document(ARTICLE), add_document(ARTICLE)
    client_as("editor").post("/review/decide/", {"documents": copy.pk, "decision": "take_down"})
    assert not add_document(ARTICLE).is_kept
    assert set(Document.objects.values_list("status", flat=True)) == {"rejected"}


def test_an_attachment_is_searched_under_its_article_and_rescues_it(db):
    notice = add_document(FOOTBALL)
    assert not notice.is_kept
    page = Page.objects.create(source=notice.source, url=f"{notice.url}.pdf", compressed=b"")
    attach(notice.pk, "附件", draft(page.url, page.url, Article(*WHEAT, None, None, None)), page.pk)
    index_pending()
    assert found("赤霉病") == [notice]


def test_a_personal_number_in_an_attachment_s_name_is_masked(db):
    notice = add_document(WHEAT)
    page = Page.objects.create(source=notice.source, url=f"{notice.url}.pdf", compressed=b"")
    attach(notice.pk, "报名表13900001234", draft(page.url, page.url, Article(*PIGS, None, None, None)), page.pk)
    assert notice.attachments.get().name == "报名表139******34"
