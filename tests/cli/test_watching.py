import time

from tests.support.commands import write_lines

FAKE = {"id": "1", "title": "示例县查获一批假兽药", "text": "执法人员查获假兽药300箱，已立案调查。"}


def test_a_scan_finds_the_events_in_imported_articles(shisui, tmp_path):
    shisui("import", "documents", write_lines(tmp_path / "news.jsonl", [FAKE]))
    assert shisui.rows("watch", "events") == []
    shisui("watch", "scan")
    assert "Documents judged: 1. Hits in all: 1." in shisui("watch", "scan", "--again").stderr
    [event] = shisui.rows("watch", "events")
    assert (event["state"], [hit["title"] for hit in event["hits"]]) == ("new", [FAKE["title"]])


def test_the_worker_scans_by_itself(shisui, tmp_path):
    shisui("import", "documents", write_lines(tmp_path / "news.jsonl", [FAKE]))
    with shisui.serving():
        deadline = time.monotonic() + 90
        while not shisui.rows("watch", "events"):
            assert time.monotonic() < deadline
            time.sleep(1)
