"""`kill -9` in the middle of a command, after which running it again gives exactly the right data."""

import signal
import subprocess

from tests.faults.inputs import Documents, Pages, Prices, Readings, ask, run_python, wait_for
from tests.support.commands import press_ctrl_c


def stop_when(condition, shisui, command, stop=subprocess.Popen.kill):
    with shisui.start(*command) as process:
        wait_for(condition, process)
        stop(process)
        process.communicate()  # ends only when its child processes have gone too
    return process.returncode


def kill_halfway(shisui, work):
    assert stop_when(lambda: work.has_begun(shisui), shisui, work.command) == -signal.SIGKILL


def test_a_crawl_carries_on_after_ctrl_c_and_after_a_kill(shisui, website):
    pages = Pages(website, 60)
    stop_when(lambda: len(website.paths) >= 10, shisui, pages.command, press_ctrl_c)
    assert stop_when(lambda: len(website.paths) >= 25, shisui, pages.command) == -signal.SIGKILL
    shisui(*pages.command)
    pages.check(shisui)


def test_an_import_of_documents_and_then_a_reindex_survive_kills(shisui, tmp_path):
    documents = Documents(tmp_path, 1500)
    kill_halfway(shisui, documents)
    assert ask(shisui, "SELECT count(*) < 1500 FROM catalog_document") == (1,)
    shisui(*documents.command)

    def indexes():
        return len(list(shisui.folder.glob("index/keyword-*/meta.json")))

    assert stop_when(lambda: indexes() == 2, shisui, ["reindex"]) == -signal.SIGKILL
    documents.check(shisui)
    assert "Indexed 1,500 documents" in shisui("reindex").stderr
    documents.check(shisui)
    assert indexes() == 1


def test_an_import_of_prices_is_finished_by_running_it_again(shisui, tmp_path):
    prices = Prices(tmp_path, markets=200)
    kill_halfway(shisui, prices)
    summary = shisui(*prices.command).stderr
    assert "Added" in summary
    assert "Duplicates" in summary
    prices.check(shisui)


def test_an_import_of_readings_is_finished_by_running_it_again(shisui, tmp_path):
    run_python(shisui, Readings.SET_UP)
    readings = Readings(tmp_path, hours=1000)
    kill_halfway(shisui, readings)
    [result] = shisui.rows(*readings.command)
    assert result["added"] > 0 < result["repeated"] == 10 * readings.rows - result["added"]
    readings.check(shisui)
