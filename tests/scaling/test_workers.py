import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress

from tests.scaling import fleet
from tests.scaling.fleet import column, wait_for
from tests.support.commands import Shisui, press_ctrl_c
from tests.support.installations import inside

DELAY = 0.4
HOLDERS = "SELECT holder FROM collect_host WHERE leased_until > now() + interval '2 s' ORDER BY name"


def test_three_workers_share_the_sites_and_lose_nothing_when_one_is_killed(
    tmp_path, postgresql_url, redis_url, start_website, start_worker
):
    shisui = Shisui(tmp_path / "data", SHISUI_DATABASE_URL=postgresql_url, SHISUI_REDIS_URL=redis_url)
    sites = [start_website(f"127.0.0.{number}") for number in range(2, 8)]
    addresses = [address for site in sites for address in fleet.publish_articles(site, 20)]
    workers = [start_worker(shisui) for _ in range(3)]
    wait_for(lambda: (tmp_path / "workers.log").read_text().count("is running") == 3)
    inside(shisui, fleet.add_due_sources, [site.url for site in sites], DELAY)

    wait_for(lambda: len(set(column(postgresql_url, HOLDERS))) == 3)
    wait_for(lambda: all(site.paths[1:] for site in sites))
    workers[0].kill()
    wait_for(lambda: fleet.is_all_collected(postgresql_url))

    fleet.assert_each_stored_once(postgresql_url, addresses)
    assert "interrupted" in column(postgresql_url, "SELECT ending FROM collect_run")
    assert column(postgresql_url, "SELECT count(*) FROM collect_run WHERE ending = 'finished'") == [len(sites)]
    assert min(map(fleet.shortest_gap, sites)) >= DELAY
    for worker in workers[1:]:
        press_ctrl_c(worker)
        assert worker.returncode == 0
    assert column(postgresql_url, "SELECT pid FROM site_heartbeat") == []
    assert "Traceback" not in (tmp_path / "workers.log").read_text()


def test_only_the_databases_own_folder_is_accepted(tmp_path, postgresql_url, start_worker):
    own, other, copy = (Shisui(tmp_path / name, SHISUI_DATABASE_URL=postgresql_url) for name in "abc")
    start_worker(own)
    wait_for(lambda: "is running" in (tmp_path / "workers.log").read_text())
    shutil.copytree(own.folder, copy.folder)
    assert "is not the data folder of the database" in other("worker", status=1).stderr
    assert "set SHISUI_DATABASE_URL" in Shisui(own.folder)("worker", status=1).stderr
    time.sleep(7)  # two heartbeats
    assert "is only a copy" in copy("worker", status=1).stderr


def test_serve_restarts_a_worker_that_crashed(tmp_path):
    def workers():
        with suppress(sqlite3.Error), closing(sqlite3.connect(tmp_path / "shisui.sqlite3")) as database:
            return [pid for (pid,) in database.execute("SELECT pid FROM site_heartbeat")]

    with Shisui(tmp_path).serving("serve", "--processes", 1):
        [first] = wait_for(workers)
        os.kill(first, signal.SIGKILL)
        assert len(wait_for(lambda: first not in (found := workers()) and found)) == 1
