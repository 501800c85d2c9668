"""An installation whose index is in OpenSearch."""

import shutil

import pytest

from shisui.apps.search.damage import examine, guarded
from shisui.apps.search.generations import Generation, index_folder
from shisui.apps.search.indexing import IndexState, index_pending, index_state
from shisui.apps.search.newest import Newest
from shisui.apps.search.rebuilding import rebuild_index
from shisui.apps.search.searching import Search
from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.opensearch import cluster as connecting
from tests.support.commands import Shisui, write_lines
from tests.support.documents import add_document
from tests.support.relay import Relay
from tests.support.texts import PIGS, TOMATO, WHEAT

pytestmark = pytest.mark.django_db
UNAVAILABLE = "搜索暂时不可用"


@pytest.fixture
def wheat(cluster):
    return add_document(WHEAT)


@pytest.fixture
def relay(wheat, settings, monkeypatch):
    monkeypatch.setattr(connecting, "REST_SECONDS", 0)
    with Relay(settings.OPENSEARCH_URL) as relay:
        settings.OPENSEARCH_URL = relay.url
        guarded.cache_clear()
        yield relay


def total(typed):
    return Search(typed, mode="keyword").results(10).total


def test_while_it_is_away_search_says_so_and_the_rest_goes_on(relay, wheat, client):
    generation = Generation.in_use()
    assert total("赤霉病") == 1
    relay.cut()
    for path in ("/search?q=赤霉病", "/browse/", "/directory/"):
        page = client.get(path)
        assert (page.status_code, UNAVAILABLE in page.text) == (503, True)
    for path in ("/api/search?q=小麦", "/api/search/suggestions?q=小"):
        assert "unavailable" in client.get(path).json()["detail"]
        assert client.get(path).status_code == 503
    assert {client.get(path).status_code for path in ("/", "/search", wheat.get_absolute_url())} == {200}
    assert Newest().labelled("commodity", [wheat.commodity], 5) == []
    add_document(TOMATO)
    examine()
    with pytest.raises(IndexUnavailableError):
        rebuild_index()
    state = index_state()
    assert (state.is_reachable, state.pending) == (False, 1)
    relay.mend()
    assert total("赤霉病") == 1
    index_pending()
    assert (total("番茄"), index_state(), Generation.in_use()) == (1, IndexState(True, 0), generation)


def test_a_cluster_that_hangs_holds_up_one_search_and_not_the_next(relay, client, monkeypatch):
    monkeypatch.setattr(connecting, "READ_SECONDS", 1)
    monkeypatch.setattr(connecting, "REST_SECONDS", 600)
    relay.freeze()
    assert client.get("/search?q=小麦").status_code == 503
    relay.mend()
    assert client.get("/search?q=小麦").status_code == 503  # it was not asked
    monkeypatch.setattr(connecting, "REST_SECONDS", 0)
    monkeypatch.setattr(connecting, "PROBE_SECONDS", 30)
    assert index_state().is_reachable


@pytest.mark.parametrize("deleted", ["index", "folder"])
def test_a_deleted_index_is_built_again_and_nothing_is_left_behind(cluster, wheat, client, deleted):
    assert total("赤霉病") == 1
    if deleted == "index":
        cluster.remove(Generation.in_use().folder.name)
    else:
        shutil.rmtree(index_folder())
    assert index_state() == IndexState(False, 0)
    assert client.get("/api/search?q=扬花期").json()["incomplete"]
    index_pending()
    assert (total("赤霉病"), index_state()) == (1, IndexState(True, 0))
    assert cluster.names_starting("") == [Generation.in_use().folder.name]


def test_changing_the_back_end_either_way_builds_from_the_database(cluster, wheat, settings):
    url = settings.OPENSEARCH_URL
    for settings.OPENSEARCH_URL, article in (("", TOMATO), (url, PIGS)):
        assert not index_state().is_complete
        add_document(article)
        assert (total("赤霉病"), total("番茄"), index_state().is_complete) == (1, 1, True)
    assert cluster.names_starting("") == [Generation.in_use().folder.name]


def test_a_copy_of_the_data_folder_leaves_the_originals_index_alone(cluster, tmp_path, opensearch_url):
    variables = {"SHISUI_OPENSEARCH_URL": opensearch_url, "SHISUI_OPENSEARCH_PREFIX": cluster.prefix}
    original, copy = (Shisui(tmp_path / name, **variables) for name in ("original", "copy"))
    file = write_lines(tmp_path / "wheat.jsonl", [{"id": "1", "title": WHEAT[0], "text": WHEAT[1]}])
    with Relay(opensearch_url) as relay:
        relay.cut()
        away = Shisui(original.folder, **variables | {"SHISUI_OPENSEARCH_URL": relay.url})
        assert "wait to be indexed" in away("import", "documents", file).stderr
    assert "Showing 1 of 1" in original("search", "赤霉病").stdout
    [name] = cluster.names_starting("")
    shutil.copytree(original.folder, copy.folder)
    assert "Showing 1 of 1" in copy("search", "赤霉病").stdout
    assert len(set(cluster.names_starting("")) - {name}) == 1
    assert name in cluster.names_starting("")
