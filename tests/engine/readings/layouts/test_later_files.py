import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts import text_files
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.proposing import propose, propose_for
from shisui.engine.readings.layouts.reading import read_batches
from shisui.engine.readings.layouts.rows import _grid, batch_of_rows
from tests.support.sensor_files import read, saved, shown

A, B = "2024-03-15 08:00", "2024-03-15 09:00"
FIRST = f"Time,T,H\n,°C,%\n{A},1.5,2\n"


def layout_from(folder, text):
    return Layout.model_validate_json(propose(saved(folder, text)).layout.model_dump_json())


@pytest.mark.parametrize(
    "later",
    [
        f"H,New,Time,T\n%,V,,°C\n4,9,{B},3.5\n",
        f"A title\n\nTime,T,H\n,°C,%\n{B},3.5,4\n",
        f"Time,T,H\n{B},3.5,4\n",
        f"Time;T;H\n;°C;%\n{B};3,5;4\n",
    ],
)
def test_a_rearranged_file_is_read_right(tmp_path, later):
    layout = layout_from(tmp_path, FIRST)
    series, faults = read(saved(tmp_path, later), layout)
    assert (series["T"], series["H"], faults) == ([(B, 3.5)], [(B, 4)], [])


@pytest.mark.parametrize(
    ("first", "later", "cause"),
    [
        (FIRST, f"When,T,H\n{B},1,2\n", "no column “Time”"),
        (FIRST, f"Time,X,Y\n{B},1,2\n", "none of the columns"),
        (FIRST, f"Time,T,H\n,°F,%\n{B},1,2\n", "from °C to °F"),
        (FIRST, "Time,T,H\n,°C,%\n04/08/2021 08:00,1,2\n", "order of day and month"),
        (FIRST, f"Time;T;H\n;°C;%\n{B};1,250;2,500\n", "decimal mark"),
        ("Time,T\n15/03/2024,1\n", "Time,T\n03/04/2024,1\n03/16/2024,1\n", "chosen order"),
        (f"{A},1,2\n", f"{B},9,1,2\n", "columns have changed"),
        (f"Time,T,T\n{A},1,2\n", f"Time,X,T,T\n{A},9,1,2\n", "columns have changed"),
    ],
)
def test_a_file_that_no_longer_fits_is_refused(tmp_path, first, later, cause):
    layout = layout_from(tmp_path, first)
    with pytest.raises(InputError, match=cause):
        read(saved(tmp_path, later), layout)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_growing_file_is_read_on_from_its_last_whole_line(tmp_path, encoding):
    text = f"时间,温度\n{A},1\n{B},2"
    layout = propose(path := saved(tmp_path, text, encoding)).layout
    [(batch, position)] = read_batches(path, layout, growing=True)
    assert batch.series[0].raw.tolist() == [1]
    position = json.loads(json.dumps(position))
    saved(tmp_path, f"{text}5\n坏行,3\n", encoding)
    assert read(path, layout, after=position, growing=True) == ({"温度": [(B, 25)]}, [(4, "“坏行” is not a time.")])
    saved(tmp_path, f"时间,温度\n{A},7\n{B},8\n", encoding)
    assert read(path, layout, after=position)[0] == {"温度": [(A, 7), (B, 8)]}
    saved(tmp_path, "时间,温度\n", encoding)
    assert read(path, layout, after=position) == ({}, [])


def test_chunks_lose_no_row_and_keep_the_line_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "CHUNK_BYTES", 100)
    rows = "".join(f"2024-03-15 08:{minute:02},{minute}\n\n" for minute in range(60))
    series, faults = read(saved(tmp_path, f"Time,T\n{rows}{B},x"))
    assert ([value for _, value in series["T"]], faults[0].line) == (list(range(60)), 122)


def test_a_databases_rows_keep_their_zones_and_devices_apart():
    headings = ["id", "device_id", "at", "ph"]
    rows = [(1, 7, datetime(2024, 3, 15, 8, tzinfo=UTC), Decimal("7.25"))]
    layout = propose_for(_grid(headings, rows), {}).layout
    batch = batch_of_rows(headings, [*rows, (2, 8, datetime.fromisoformat(A), 6), (3, 8, None, 6)], layout)
    assert [(each.key, shown(each.times[0]), each.raw[0]) for each in batch.series] == [
        ("7 / ph", A, 7.25),
        ("8 / ph", "2024-03-15 00:00", 6),
    ]
    assert batch.faults == [(3, "The row has no time.")]
