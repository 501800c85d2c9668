import re

import pytest
from django.test import Client

from shisui.apps.catalog.models import Document
from shisui.site import kept_pages
from tests.support.documents import add_document
from tests.support.texts import WHEAT

TITLE = WHEAT[0]


@pytest.fixture
def document(db, settings):
    """On a home page that is already kept."""
    settings.KEPT_PAGE_SECONDS = 10
    added = add_document(WHEAT)
    kept_pages.forget()
    assert TITLE in Client().get("/").text
    return added


def test_a_visitor_gets_a_kept_page_with_no_query(document, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert TITLE in Client().get("/").text


def test_what_an_editor_drops_is_gone_at_once(document, client_as):
    client_as("editor").post("/review/decide/", {"documents": document.pk, "decision": "drop"})
    assert TITLE not in Client().get("/").text


def test_a_source_hidden_outside_a_request_is_gone_at_once(document, django_capture_on_commit_callbacks):
    document.source.visibility = "internal"
    with django_capture_on_commit_callbacks(execute=True):
        document.source.save()
    assert TITLE not in Client().get("/").text


def test_a_signed_in_person_neither_gets_nor_leaves_a_kept_page(document, client_as):
    Document.objects.update(title="示例新标题")
    assert "示例新标题" in client_as("farmer").get("/").text
    assert "/desk/" not in Client().get("/").text


def test_a_kept_page_has_the_visitors_own_token_and_language(document):
    client = Client(enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/").text)[1]
    assert client.post("/language/", {"language": "en", "csrfmiddlewaretoken": token}).status_code == 302
    assert '<html lang="en">' in client.get("/").text
