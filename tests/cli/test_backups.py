import io
import json
import select
import sqlite3
import sys
import tarfile
from contextlib import closing

import pytest
import zstandard

from tests.support.commands import Shisui
from tests.support.installations import (
    SAMPLES,
    altered,
    files,
    inside,
    pages_lacking_their_words,
    run_sql,
    start_inside,
    tables,
    unpacked_sample,
)

pytestmark = pytest.mark.embedded  # the tests of PostgreSQL here ask for it themselves
SAMPLE = SAMPLES[-1]
FULL_DISK = "import errno, os\ndef fail(_): raise OSError(errno.ENOSPC, 'No space left on device')\nos.fsync = fail"


@pytest.fixture
def centre(tmp_path):
    return unpacked_sample(tmp_path / "centre")


def keep_reading():
    """As a poller does: a reading on a channel that is new every few steps, then the cursor. Until stdin closes."""
    import numpy as np

    from shisui.apps.sensors.models import DataSource, Point
    from shisui.apps.sensors.storage.intake import take
    from shisui.engine.readings.batch import Batch, Series

    source, step = DataSource.objects.create(point=Point.objects.first(), kind="push", name="示例"), 0
    while not select.select([sys.stdin], [], [], 0)[0]:
        step += 1
        take(source, Batch([Series(f"温度{step // 20 % 900}", np.array([10**12 + step]), np.array([20.0]))]))
        DataSource.objects.filter(pk=source.pk).update(cursor=step)
        if step == 1:
            print("reading", flush=True)
    return step


def test_a_backup_taken_while_serving_and_writing_is_of_one_instant(centre, shisui, tmp_path):
    with centre.serving(), start_inside(centre, keep_reading) as writer:
        writer.stdout.readline()
        centre("backup", tmp_path / "backup")
        last_step = int(writer.communicate(timeout=60)[0])
    shisui("restore", tmp_path / "backup")
    with closing(sqlite3.connect(shisui.folder / "shisui.sqlite3")) as db:
        db.execute("ATTACH ? AS store", [str(shisui.folder / "readings.sqlite3")])
        [(cursor,)] = db.execute("SELECT cursor FROM sensors_datasource WHERE name = '示例'")
        [(stored,)] = db.execute("SELECT count(*) FROM readings WHERE time < 1.1e12")
        assert stored - int(cursor) in (0, 1)
        assert 0 < stored < last_step
        assert not db.execute("SELECT 1 FROM readings WHERE channel NOT IN (SELECT id FROM sensors_channel)").fetchall()
    assert "none is running" in shisui("doctor", "--deep", status=1).stdout


@pytest.mark.parametrize("through_postgresql", [False, True])
def test_everything_comes_back(centre, shisui, tmp_path, request, through_postgresql):
    (centre.folder / "of-a-later-feature/深").mkdir(parents=True)
    (centre.folder / "of-a-later-feature/深/附件.bin").write_bytes(bytes(range(256)))
    centre("reindex")
    found = centre("search", "玉米 补贴").stdout
    backup = tmp_path / "backup"
    centre("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    if through_postgresql:
        large = Shisui(tmp_path / "large", SHISUI_DATABASE_URL=request.getfixturevalue("postgresql_url"))
        large("restore", backup)
        assert not list(large.folder.glob("[sr]*.sqlite3"))
        assert "has tables" in Shisui(shisui.folder, **large.variables)("restore", backup, status=1).stderr
        large("backup", backup, "--replace")
        assert "is in PostgreSQL" in Shisui(large.folder)("backup", tmp_path / "other", status=1).stderr
    shisui("restore", backup)
    assert tables(shisui.folder) == tables(centre.folder)
    for name in ("secret-key", "branding.json", "of-a-later-feature/深/附件.bin"):
        assert (shisui.folder / name).read_bytes() == (centre.folder / name).read_bytes()
    assert "ok       index     complete; changes waiting: 0" in shisui("doctor", status=1).stdout
    assert shisui("search", "玉米 补贴").stdout == found != ""
    pages = json.loads(SAMPLE.with_suffix("").with_suffix(".json").read_bytes())["pages"]
    assert inside(shisui, pages_lacking_their_words, pages) == []


def test_a_backup_that_cannot_be_made_spoils_nothing(centre, shisui, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    (disk / "backup").write_text("earlier")
    assert "--replace" in centre("backup", disk / "backup", status=1).stderr
    full = altered(centre, tmp_path / "python", FULL_DISK)
    assert f"the disk of {disk} is full" in full("backup", disk / "backup", "--replace", status=1).stderr
    assert "outside the data folder" in centre("backup", centre.folder / "backup", status=1).stderr
    assert "no installation" in shisui("backup", disk / "other", status=1).stderr
    run_sql(centre.folder, "DELETE FROM django_migrations")
    assert "missing or empty" in centre("backup", disk / "other", status=1).stderr
    assert {path.name: path.read_text() for path in disk.iterdir()} == {"backup": "earlier"}
    assert not shisui.folder.exists()


def test_restoring_never_overwrites(centre):
    before = files(centre.folder)
    assert "is not empty" in centre("restore", SAMPLE, status=1).stderr
    assert files(centre.folder) == before


def test_a_killed_restore_is_not_taken_for_an_installation_and_can_be_run_again(shisui, tmp_path):
    altered(shisui, tmp_path / "python", "import os; os.fsync = lambda _: os._exit(9)")("restore", SAMPLE, status=9)
    assert "has not finished" in shisui("search", "玉米", status=1).stderr
    assert "Restored" in shisui("restore", SAMPLE).stderr


def repacked(change):
    """`change` is given the sample's members, as a list of [header, content]."""
    with SAMPLE.open("rb") as file, tarfile.open(fileobj=zstandard.open(file), mode="r|") as tar:
        members = [[member, tar.extractfile(member).read()] for member in tar]
    change(members)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as tar:
        for member, content in members:
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return zstandard.compress(packed.getvalue())


def with_manifest(**values):
    def change(members):
        members[0][1] = json.dumps(json.loads(members[0][1]) | values).encode()

    return repacked(change)


def with_member(name, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, ".." * (kind == tarfile.SYMTYPE)
    return repacked(lambda members: members.insert(2, [member, b""]))


def with_a_changed_byte():
    def change(members):
        members[-2][1] = members[-2][1][:-1] + b"?"

    return repacked(change)


UNFIT = {
    "empty": (lambda _: b"", "not a Shisui backup"),
    "foreign": (lambda _: repacked(lambda members: members.pop(0)), "not a Shisui backup"),
    "cut short": (lambda _: SAMPLE.read_bytes()[:-200], "damaged or cut short"),
    "changed": (lambda _: with_a_changed_byte(), "damaged or cut short"),
    "lacking a file": (lambda _: repacked(lambda members: members.pop(1)), "damaged or cut short"),
    "newer format": (lambda _: with_manifest(format=999), "newer release"),
    "newer tables": (lambda _: with_manifest(migrations=[["feed", "9999_later"]]), "newer release"),
    "too large": (lambda _: with_manifest(size=10**18), "is needed in"),
    "climbing": (lambda _: with_member("data/../outside"), "not a plain file"),
    "absolute": (lambda folder: with_member(f"data/{folder}/outside"), "not a plain file"),
    "link": (lambda _: with_member("data/link", tarfile.SYMTYPE), "not a plain file"),
}


@pytest.mark.parametrize("kind", UNFIT)
def test_an_unfit_archive_is_refused_and_leaves_nothing(shisui, tmp_path, kind):
    make, message = UNFIT[kind]
    (tmp_path / "backup").write_bytes(make(tmp_path))
    assert message in shisui("restore", tmp_path / "backup", status=1).stderr
    assert list(tmp_path.iterdir()) == [tmp_path / "backup"]
