"""Each command and upload is given the bombs of its kinds, with too little memory and processor time to unpack them."""

import re

import pytest

from tests.faults import bombs
from tests.faults.browsing import send, sign_in
from tests.faults.inputs import Readings, run_python

SHEETS = bombs.WORKBOOKS | bombs.TREES
REFUSALS = "unpacks to|(larger|longer) than|nest(s|ed)? (more|too)|too much memory|damaged|spans more|no readable table"


@pytest.fixture
def capped(shisui):
    shisui.launcher = ("prlimit", f"--data={3 << 29}", "--cpu=120", "--core=0")
    shisui.variables |= {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "2"}  # each thread reserves memory
    return shisui


@pytest.fixture
def saved(tmp_path):
    def save(name):
        (tmp_path / name).write_bytes((SHEETS | bombs.DOCUMENTS | bombs.LINES | bombs.SETTINGS)[name]())
        return tmp_path / name

    return save


def test_extract_refuses_each_bomb_and_goes_on_to_the_next_file(capped, saved, tmp_path):
    names = [*bombs.WORKBOOKS, *bombs.DOCUMENTS, "deep.json", "many-names.xls", "unclosed-bold.xls", "spanning.xls"]
    (sound := tmp_path / "sound.xlsx").write_bytes(bombs.workbook("白菜").getvalue())
    *refused, last = capped.rows("extract", *map(saved, names), sound, status=1)
    assert [each["input"] for each in refused if not re.search(REFUSALS, each["error"] or "")] == []
    assert last["text"] == "白菜"


def test_every_command_that_reads_a_file_refuses_a_bomb_and_an_oversized_one(capped, saved, tmp_path):
    run_python(capped, Readings.SET_UP + "site.points.get().sources.create(name='示例', kind='upload')")
    with (oversized := tmp_path / "oversized").open("wb") as file:
        file.write(b"PK\x03\x04")
        file.truncate(3 << 30)  # sparse, so it takes no room
    point = ("--point", Readings.CODE)
    for *command, file in [
        ("import", "documents", saved("blank.jsonl.gz")),
        ("import", "documents", oversized),
        ("import", "prices", oversized),
        ("import", "sources", saved("dotted.toml")),
        ("classify", saved("deep.jsonl")),
        ("search", "--batch", saved("deep.jsonl")),
        ("extract", oversized),
        ("train", saved("lying.xlsx")),
        ("sensors", "read", saved("crowded.json")),
        ("sensors", "read", saved("deep.xml")),
        ("sensors", "import", *point, oversized),
        ("sensors", "mapping", "import", *point, saved("deep.toml")),
    ]:
        assert re.search(REFUSALS, capped(*command, file, status=1).stderr), command


def test_every_kind_of_upload_refuses_its_bombs_and_the_site_lives_on(capped):
    administrator, farmer = sign_in(capped, "administrator"), sign_in(capped, "farmer")
    run_python(capped, Readings.SET_UP)
    uploads = [
        (administrator, "/prices/upload/", "file", SHEETS, ["repeated-text.xlsx", "crowded.json", "deep.json"]),
        (administrator, "/training/", "file", SHEETS | bombs.LINES, ["inflating.xlsx", *bombs.LINES]),
        (administrator, "/sources/import/", "file", bombs.SETTINGS, bombs.SETTINGS),
        (administrator, "/sensors/upload/", "file", SHEETS, ["lying.xlsx", "deep.json", "deep.xml"]),
        (farmer, "/complaints/new/", "photo", bombs.PICTURES, bombs.PICTURES),
    ]
    with capped.serving() as server:
        for session, path, field, kind, names in uploads:
            for name in names:
                status, page = send(server, session, path, point=1, **{field: (name, kind[name]())})
                assert status == 200, (path, name)
                assert re.search(f"{REFUSALS}|too many pixels|not a whole JPEG", page.partition("<main")[2]), (
                    path,
                    name,
                )
        assert send(server, farmer, "/")[0] == 200


def test_entities_and_rows_within_rows_are_not_expanded(capped, saved):
    assert "declares entities" in capped("sensors", "read", saved("entities.xml"), status=1).stderr
    assert "is empty" in capped("extract", saved("deep-xml.xls"), status=1).stderr
