import pytest

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import held_documents
from shisui.apps.search.indexing import index_pending
from shisui.apps.search.searching import Search
from tests.support.documents import add_document, add_source
from tests.support.texts import PIGS, TOMATO, WHEAT


@pytest.fixture
def editor(client_as):
    return client_as("editor")


def fields(article, **more):
    return {"title": article[0], "text": article[1], "version": "None", **more}


def test_a_written_article_is_classified_public_in_full_and_searchable(editor, client):
    response = editor.post("/documents/new/", fields((PIGS[0], PIGS[1] * 5 + "结尾13900001234")))
    index_pending()
    assert "结尾139******34" in client.get(response.url).text
    assert Search("仔猪").results(1).hits[0].document.commodity == "畜禽"


def test_a_number_in_the_publisher_is_masked_too(editor):
    editor.post("/documents/new/", fields(PIGS, publisher="示例农技站13900001234"))
    assert Document.objects.get().publisher == "示例农技站139******34"


def test_a_number_shows_by_consent(editor):
    editor.post("/documents/new/", fields((PIGS[0], "13900001234"), consent="on"))
    assert Document.objects.get().text == "13900001234"


def test_a_correction_and_a_pin_survive_a_recrawl(editor, client):
    source = add_source()
    document = add_document(WHEAT, source, key="a")
    editor.post(f"/documents/{document.pk}/edit/", fields(("改过的标题", WHEAT[1]), pinned="on"))
    add_document(TOMATO, source, key="a")
    assert [each.title for each in client.get("/").context["pinned"]] == ["改过的标题"]


def test_an_unpublished_document_stays_so_after_a_recrawl(editor, client):
    source = add_source()
    document = add_document(WHEAT, source, key="a")
    editor.post("/review/decide/", {"documents": document.pk, "decision": "drop"})
    add_document(TOMATO, source, key="a")
    assert client.get(document.get_absolute_url()).status_code == 404


def test_an_approved_document_does_not_change_behind_the_editor(editor):
    source = add_source(visibility="review")
    editor.post("/review/decide/", {"documents": add_document(WHEAT, source, key="a").pk, "decision": "keep"})
    assert add_document(TOMATO, source, key="a").title == WHEAT[0]


def test_the_second_of_two_editors_is_warned_and_keeps_their_text(editor):
    path = f"/documents/{add_document(WHEAT).pk}/edit/"
    editor.post(path, fields(PIGS))
    response = editor.post(path, fields(TOMATO))
    assert (Document.objects.get().title, TOMATO[0] in response.text) == (PIGS[0], True)
    editor.post(path, fields(TOMATO, version=response.context["form"]["version"].value()))
    assert Document.objects.get().title == TOMATO[0]


def test_a_bulk_decision_covers_one_source_and_only_what_was_there(editor):
    source = add_source(visibility="review")
    elsewhere = add_document(WHEAT, add_source(visibility="review"))
    add_document(PIGS, source)
    up_to = editor.get(f"/review/?source={source.pk}").context["up_to"]
    later = add_document(TOMATO, source)
    editor.post("/review/decide/", {"queue": "held", "source": source.pk, "up_to": up_to, "decision": "keep"})
    assert set(held_documents()) == {elsewhere, later}
