import os
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from shisui.apps.sensors.pulling.folders import FolderForm
from shisui.apps.sensors.pulling.poller import poll_here
from tests.support.people import person
from tests.support.polling import append, lines, log, mapped, moment, polled, values
from tests.support.sensors import source

A_WHILE = timedelta(minutes=2)


@pytest.fixture
def watched(folder):
    (folder / "a.csv").write_bytes(log(5))
    made = mapped("folder", path=str(folder), pattern="*.csv; *.txt", subfolders=True)
    assert polled(made) == values(5)
    return made


def test_a_growing_file_is_read_on_and_listed_once(folder, watched):
    append(folder / "a.csv", lines(5, 8))
    assert polled(watched) == values(8)
    assert [(each.name, each.added) for each in watched.imports.all()] == [("a.csv", 5)]


def test_half_a_line_waits_for_its_other_half(folder, watched):
    append(folder / "a.csv", f"{moment(5)},2")
    assert polled(watched) == polled(watched) == values(5)
    append(folder / "a.csv", "0.5\n")
    assert polled(watched) == values(6)


def test_a_last_line_with_no_ending_is_read_once_the_file_stands_still(folder, watched, wait):
    append(folder / "a.csv", lines(5, 6).strip())
    assert polled(watched) == values(5)
    wait(A_WHILE)
    assert polled(watched) == values(6)
    append(folder / "a.csv", "\n" + lines(6, 8))
    assert polled(watched) == values(8)


def test_a_logger_that_stops_at_its_buffers_edge_is_waited_for(folder, watched, wait):
    cut = f"{moment(5)},2".encode()
    (folder / "a.csv").write_bytes(log(5).ljust(4096 - len(cut), b"\n") + cut)
    polled(watched)
    wait(timedelta(hours=2))
    assert polled(watched) == values(5)


def test_a_line_of_current_values_is_read_each_time_it_is_written(folder, watched):
    for number in (4, 5, 6):
        (folder / "now.txt").write_bytes(log(number, number + 1).strip())
        polled(watched)
    assert polled(watched) == values(7)


@pytest.mark.parametrize("end", [7, 10, 20], ids=["shorter", "as long", "longer"])
def test_a_replaced_file_is_read_from_its_start(folder, watched, end):
    (folder / "a.csv").write_bytes(log(5, end))
    assert polled(watched) == values(end)


def test_rotation_loses_nothing_and_doubles_nothing(folder, watched):
    append(folder / "a.csv", lines(5, 7))
    (folder / "a.csv").rename(folder / "a.1.csv")
    (folder / "a.csv").write_bytes(log(7, 9))
    assert polled(watched) == values(9)


def test_a_bad_file_is_reported_once_and_holds_up_no_other(folder, watched, wait):
    (folder / "b.csv").write_bytes(b"PK\3\4 damaged")
    (folder / "c.csv").write_bytes(log(5, 9))
    assert polled(watched) == values(9)
    assert not watched.imports.filter(name="b.csv").exists()  # it may still be arriving
    for _ in range(2):
        wait(timedelta(hours=2))
        polled(watched)
    assert watched.imports.get(name="b.csv").faults
    (folder / "b.csv").write_bytes(log(9, 12))
    assert polled(watched) == values(12)


def test_a_source_whose_every_file_is_bad_says_so(folder, watched, wait):
    (folder / "a.csv").write_bytes(b"PK\3\4 damaged")
    poll_here(watched)
    wait(A_WHILE)
    assert poll_here(watched) == watched.imports.first().faults[0][1]


def test_names_match_in_any_case_and_encoding_but_not_when_unfinished(folder, watched):
    (folder / "三月").mkdir()
    (folder / "三月" / os.fsdecode("鸡舍.CSV".encode("gbk"))).write_bytes(log(5, 7))
    for name in ("b.csv.part", "~$b.csv", ".b.csv", "b.dat"):
        (folder / name).write_bytes(log(7, 9))
    assert polled(watched) == values(7)
    assert watched.imports.first().name == "三月/鸡舍.CSV"


def test_files_that_have_not_changed_cost_no_queries(folder, watched):
    def queries():
        polled(watched)
        with CaptureQueriesContext(connection) as made:
            poll_here(watched)
        return len(made)

    few = queries()
    for number in range(10):
        (folder / f"{number}.csv").write_bytes(log(number + 5, number + 6))
    assert queries() == few


def test_the_data_folder_is_never_read(folder, watched, settings):
    (settings.DATA_DIR / "own.csv").write_bytes(log(5, 9))
    (folder / "link.csv").symlink_to(settings.DATA_DIR / "own.csv")
    (folder / "home").symlink_to(settings.DATA_DIR)
    assert polled(watched) == values(5)
    for path in (settings.DATA_DIR, folder / "home", folder / "missing", "relative"):
        assert "path" in FolderForm({"path": str(path)}, person=person("administrator"), source=source()).errors
