"""The data folder is on a small file system in memory, which only the test's own processes can see."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from shisui.engine.disk import DISK_FULL
from tests.faults.browsing import send, sign_in
from tests.faults.inputs import Documents, Pages, Prices, Readings, run_python, wait_for
from tests.support.commands import press_ctrl_c


class Disk:
    def __init__(self, path):
        self._filler = path / "filler"

    def fill(self, kilobytes_left=0):
        with self._filler.open("ab", buffering=0) as file:
            with suppress(OSError):
                while True:
                    file.write(bytes(1 << 20))
            file.truncate(file.tell() - 1024 * kilobytes_left)

    def make_room(self):
        self._filler.unlink()


@pytest.fixture
def disk(shisui, on_sqlite):
    shisui.folder.mkdir()
    script = 'mount -t tmpfs -o size=96m tmpfs "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, shisui.folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a file system")
        shisui.launcher = ("nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials")
        yield Disk(Path(f"/proc/{holder.pid}/root{shisui.folder}"))


def stops_and_recovers(shisui, disk, command, kilobytes_left):
    for left in kilobytes_left:
        disk.fill(left)
        assert shisui(*command, status=1).stderr.endswith(f"Error: {DISK_FULL}\n")
        disk.make_room()
    shisui(*command)


def test_a_crawl_stops_with_the_cause_and_carries_on_later(shisui, disk, website):
    pages = Pages(website, 60)
    with shisui.start(*pages.command) as process:
        wait_for(lambda: len(website.paths) >= 10, process)
        disk.fill()
        said = process.communicate()[1]
    assert said.endswith(f"Error: {DISK_FULL}\n")
    assert "Traceback" not in said
    disk.make_room()
    shisui(*pages.command)
    pages.check(shisui)


def test_setting_up_importing_documents_and_indexing_stop_and_recover(shisui, disk, tmp_path):
    stops_and_recovers(shisui, disk, ["export", "documents"], [0, 200])
    documents = Documents(tmp_path, 1000)
    stops_and_recovers(shisui, disk, documents.command, [1000])
    stops_and_recovers(shisui, disk, ["reindex"], [0, 100])
    documents.check(shisui)


def test_imports_of_prices_and_readings_stop_and_recover(shisui, disk, tmp_path):
    run_python(shisui, Readings.SET_UP)
    for work in (Prices(tmp_path, markets=100), Readings(tmp_path, hours=200)):
        stops_and_recovers(shisui, disk, work.command, [600])
        work.check(shisui)


def test_the_site_goes_on_answering_and_says_why_it_cannot_save(shisui, disk, tmp_path):
    session, prices = sign_in(shisui, "administrator"), Prices(tmp_path, markets=1)
    upload = {"file": ("prices.csv", prices.command[-1].read_bytes())}
    firm = {"name": "示例农资店", "kind": "supplier"}
    with shisui.serving() as server:
        assert send(server, session, "/")[0] == 200
        disk.fill()
        for path, fields in (("/prices/upload/", upload), ("/organisations/new/", firm)):
            status, page = send(server, session, path, **fields)
            assert (status, "disk is full" in page) == (503, True)
        for path in ("/", "/search?q=wheat", "/prices/", "/market/"):
            assert send(server, session, path)[0] == 200, path
        disk.make_room()
        assert "白菜" in send(server, session, "/prices/upload/", **upload)[1]
        assert send(server, session, "/organisations/new/", **firm)[0] == 200
        log = press_ctrl_c(server)[0]
    names = "from shisui.apps.accounts.models import Organisation; print(*Organisation.objects.values_list('name'))"
    assert run_python(shisui, names) == str((firm["name"],))
    assert DISK_FULL in log
    assert "Traceback" not in log


def test_an_index_that_cannot_begin_a_segment_blames_the_disk(shisui, disk):
    script = """
import sys
from contextlib import suppress
from pathlib import Path
from shisui.engine.disk import is_disk_full
from shisui.engine.index.embedded.index import EmbeddedIndex
from shisui.engine.index.records import Entry

index = EmbeddedIndex(Path(sys.argv[1], "index"))
with suppress(OSError):
    Path(sys.argv[1], "filler").write_bytes(bytes(100 << 20))
try:
    index.replace([], (Entry(number, "", "小麦", []) for number in range(20_000)))
except Exception as error:
    print(is_disk_full(error))
"""
    assert subprocess.check_output([*shisui.launcher, sys.executable, "-c", script, shisui.folder]) == b"True\n"
