import json

import pytest

from tests.support.installations import SAMPLES, exports, inside, pages_lacking_their_words, rows_by_app

QUEUES = {"search", "semantic"}  # their only rows are work to do


def test_there_is_a_sample():
    assert SAMPLES


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_backup_of_any_release_opens_whole(shisui, sample):
    held = json.loads(sample.with_suffix("").with_suffix(".json").read_text(encoding="utf-8"))
    shisui("restore", sample)
    rows = inside(shisui, rows_by_app)
    assert [app for app, count in held["rows"].items() if app not in QUEUES and not 0 < count <= rows[app]] == []
    assert "藠头" in shisui("search", "藠头").stdout
    assert inside(shisui, pages_lacking_their_words, held["pages"]) == []
    assert exports(shisui) == {name: held[name] for name in ("documents", "prices", "readings")}
