import pytest

from shisui.apps.search.api import SearchReply
from tests.support.documents import add_document
from tests.support.market import approved_listing
from tests.support.texts import WHEAT


@pytest.mark.parametrize("more", [{}, {"group": "site"}])
def test_the_search_api_answers_just_what_its_schema_says(client_as, more):
    add_document(WHEAT)
    approved_listing(kind="material", title="示例小麦")
    reply = client_as(None).get("/api/search", {"q": "小麦", "facets": True, "panels": True, **more}).json()
    assert reply["panels"]
    assert reply["facets"]["commodity"]
    hits = reply["groups"][0]["hits"] if more else reply["hits"]
    schema = SearchReply.model_json_schema()
    assert set(reply) == set(schema["properties"])
    parts = {
        "SearchHit": hits[0],
        "DocumentSummary": hits[0]["document"],
        "TextFragment": hits[0]["title"][0],
        "Panel": reply["panels"][0],
        "Choice": reply["facets"]["commodity"][0],
    }
    if more:
        parts["SiteGroup"] = reply["groups"][0]
    for name, part in parts.items():
        assert set(part) == set(schema["$defs"][name]["properties"]), name
