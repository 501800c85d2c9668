import pytest

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts import text_files
from shisui.engine.readings.layouts.proposing import propose
from tests.support.access import access_file
from tests.support.sensor_files import read, saved

A, B = "2024-03-15 08:00", "2024-03-15 09:00"


@pytest.mark.parametrize(("second", "order"), [("04/09/2021", "mdy"), ("05/08/2021", "dmy")])
def test_the_day_order_keeps_the_series_continuous(tmp_path, second, order):
    proposal = propose(saved(tmp_path, f"Time,T\n04/08/2021 23:00,1\n{second} 00:00,2\n"))
    assert (proposal.layout.date_order, proposal.doubts) == (order, [])


@pytest.mark.parametrize(
    ("rows", "field"),
    [
        ("04/08/2021 08:00\t1\n04/08/2021 09:00\t2", "date_order"),
        ("01/01/2021\t1\n01/02/2021\t2\n01/03/2021\t2", "date_order"),
        (f"{A}\t1,234\n{B}\t1,250", "decimal"),
        (f"{A}\t1\n{A}\t2\n{A}\t3\n{B}\t4\n{B}\t5", "name_columns"),
        (f"{A}\t1\t5\n{B}\t2\t25", "header_row"),
    ],
)
def test_what_is_ambiguous_is_asked(tmp_path, rows, field):
    assert list(propose(saved(tmp_path, f"Time\tT\n{rows}\n")).questions) == [field]


def test_thousands_are_told_from_decimals(tmp_path):
    assert read(saved(tmp_path, f'Time,Lux\n{A},"12,345"\n{B},980\n'))[0] == {"Lux": [(A, 12345), (B, 980)]}
    assert read(saved(tmp_path, f"Time;RH\n{A};100,000\n{B};83,324\n"))[0] == {"RH": [(A, 100), (B, 83.324)]}


def test_what_cannot_be_read_is_reported_by_line(tmp_path):
    good = "".join(f"2024-03-16 0{hour}:00,1\n" for hour in range(9))
    text = f'Log\nTime,T\n2024-13-45 08:00,1\n\n{A},ERR\n{A},"2\n{A},2,5\n,3\n{good}'
    series, faults = read(saved(tmp_path, text))
    assert len(series["T"]) == 9
    assert faults == [
        (3, "“2024-13-45 08:00” is not a time."),
        (5, "“ERR” in T is not a number."),
        (6, "A quotation mark is not closed."),
        (7, "The row has 3 cells, but the table has 2."),
        (8, "The row has no time."),
    ]


def test_hexadecimal_text_is_kept_for_a_formula(tmp_path):
    proposal = propose(path := saved(tmp_path, f"Time,Raw\n{A},0100\n{B},FFCE\n"))
    assert [column.key for column in proposal.columns] == ["Raw"]
    assert read(path, proposal.layout, as_text={"Raw"}) == ({"Raw": [(A, "0100"), (B, "FFCE")]}, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Time,T\n", "no rows|No column"),
        ("Time,T\n08:00,1\n09:00,2\n", "with its year"),
        (f"Time,State\n{A},on\n{B},off\n", "No column of numbers"),
        (f"Time,T,H\n{A},1,2\n{B},1,2\nTime,H,T\n{B},2,1\n", "change at line 4"),
        ("%PDF-1.7", "PDF"),
        ('[{"time": 1', "JSON is damaged"),
        ('{"a":' * 50 + "1" + "}" * 50, "nests"),
        ("<a>" * 50, "nest"),
        ("<a><b></a>", "damaged at line 1"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(tmp_path, content))


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="larger than"):
        propose(saved(tmp_path, f"Time,T\n{A},1\n"))


def test_access_is_read_with_whole_years(tmp_path):
    proposal = propose(path := access_file(tmp_path))
    assert (sorted(proposal.tables), proposal.layout.table, proposal.doubts) == (["设备", "鸡舍环境"], "鸡舍环境", [])
    ammonia = read(path, proposal.layout)[0]["氨气(ppm)"]
    assert (len(ammonia), ammonia[-1]) == (48, ("2026-03-02 23:00", 10.75))


def test_missing_mdbtools_is_named(tmp_path, monkeypatch):
    path = access_file(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="mdbtools"):
        propose(path)
