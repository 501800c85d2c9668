import shutil

import pytest

from shisui.apps.catalog.editing import save_edited
from shisui.apps.search import indexing, rebuilding
from shisui.apps.search.damage import examine, guarded, is_sound
from shisui.apps.search.generations import Generation, index_folder
from shisui.apps.search.indexing import index_is_complete, index_pending
from shisui.apps.search.rebuilding import rebuild_index
from shisui.apps.search.searching import Search
from shisui.engine.index.keyword import KeywordIndex
from tests.support.documents import add_document
from tests.support.texts import PIGS, TOMATO, WHEAT

pytestmark = pytest.mark.django_db
INCOMPLETE = "结果暂时不全"
on_both = pytest.mark.parametrize("back_end", ["embedded", "opensearch"], indirect=True)


@pytest.fixture
def back_end(request, settings):
    settings.OPENSEARCH_URL = ""
    if getattr(request, "param", "") == "opensearch":
        request.getfixturevalue("cluster")


@pytest.fixture(autouse=True)
def wheat(back_end):
    add_document(PIGS)
    return add_document(WHEAT)


def total(typed):
    return Search(typed, mode="keyword").results(10).total


def cutting(pattern):
    def cut(folder):
        for path in folder.glob(pattern):
            path.write_bytes(path.read_bytes()[:20])

    return cut


def scramble(folder):
    for path in folder.glob("*.term"):
        data = path.read_bytes()
        with path.open("r+b") as file:
            file.write(b"\xff" * (len(data) - 200))


DAMAGE = {
    "no folder": lambda folder: shutil.rmtree(folder.parent),
    "no generation": shutil.rmtree,
    "bad pointer": lambda folder: (folder.parent / "keyword.current").write_bytes(b"\xff\0"),
    "cut meta": cutting("meta.json"),
    "cut postings": cutting("*.idx"),
    "cut terms": cutting("*.term"),
}


@pytest.mark.parametrize("was_open", [True, False])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_says_so_until_a_writer_has_healed_it(client, damage, was_open):
    assert total("赤霉病") == 1
    if not was_open:
        guarded.cache_clear()
    DAMAGE[damage](Generation.in_use().folder)
    for _ in range(2):
        assert INCOMPLETE in client.get("/search?q=扬花期&mode=keyword").text
    assert client.get("/api/search?q=小麦").json()["incomplete"]
    assert {client.get(path).status_code for path in ("/browse/", "/api/search/suggestions?q=小")} == {200}
    index_pending()
    assert (total("赤霉病"), total("仔猪"), index_is_complete()) == (1, 1, True)
    assert len(list(index_folder().glob("keyword-*"))) == 1


def test_damage_that_raises_no_error_is_found_by_its_checksum():
    scramble(Generation.in_use().folder)
    examine()
    index_pending()
    assert total("赤霉病") == 1


def test_a_writer_that_meets_damage_loses_no_change():
    cutting("*.idx")(Generation.in_use().folder)
    add_document(TOMATO)
    assert (total("番茄"), total("赤霉病")) == (1, 1)


def test_a_failed_search_does_not_throw_a_sound_index_away(monkeypatch):
    generation, search = Generation.in_use(), KeywordIndex.search

    def failing_once(*arguments, **options):
        monkeypatch.setattr(KeywordIndex, "search", search)
        raise ValueError

    monkeypatch.setattr(KeywordIndex, "search", failing_once)
    assert (total("赤霉病"), index_is_complete(), is_sound(generation)) == (0, False, True)
    index_pending()
    assert (Generation.in_use(), index_is_complete()) == (generation, True)


@on_both
def test_healing_shows_the_newest_first_and_is_incomplete_until_the_end():
    shutil.rmtree(index_folder())
    indexing._take_turn(1)
    assert (total("赤霉病"), total("仔猪"), index_is_complete()) == (1, 0, False)


@on_both
@pytest.mark.parametrize("few", [0, 200])
def test_a_rebuild_keeps_answering_and_keeps_the_changes_made_meanwhile(wheat, monkeypatch, few):
    monkeypatch.setattr(rebuilding, "_FEW_CHANGES", few)
    old = Generation.in_use()

    def meanwhile(count):
        wheat.title, wheat.text = "水稻纹枯病", "水稻分蘖期防治纹枯病。"
        save_edited(wheat)
        add_document(TOMATO)
        assert (Generation.in_use(), total("纹枯病"), total("仔猪"), index_is_complete()) == (old, 1, 1, True)

    rebuild_index(meanwhile)
    assert [total(word) for word in ('"赤霉病"', "纹枯病", "番茄", "仔猪")] == [0, 1, 1, 1]
    assert not old.folder.exists()


@on_both
def test_an_interrupted_rebuild_changes_nothing_and_is_cleared_away():
    old = Generation.in_use()

    def interrupt(count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rebuild_index(interrupt)
    index_pending()
    assert total("赤霉病") == 1
    assert {path.name for path in index_folder().glob("keyword*")} == {old.folder.name, "keyword.current"}
