"""The same two readings, as one maker or another would write them."""

# ruff: noqa: E501

import io
import json
from datetime import datetime

import pytest
import xlsxwriter

from shisui.engine.readings.layouts.proposing import propose
from tests.support.sensor_files import read, saved

A, B = "2024-03-15 23:00", "2024-03-16 00:00"
WANTED = [(A, 21.5), (B, -3.25)]
EPOCH = 1710543600

TIMES = [
    ("2024/3/15 23:00", "2024/3/16 0:00"),
    ("2024-03-15 23:00:00", "2024-03-15 24:00:00"),
    ("2024-03-15T23:00:00.000+08:00", "2024-03-16T00:00:00Z"),
    ("2024年3月15日 23时", "2024年3月16日0时00分00秒"),
    ("2024/3/15 下午 11:00:00", "2024/3/16 上午 12:00:00"),
    ("03/15/24 11:00:00 PM", "03/16/24 12:00:00 AM"),
    ("15.03.2024 23:00", "16.03.2024 00:00"),
    ("24-03-15 23:00", "24-03-16 00:00"),
    ("15-Mar-24 23:00", "16-Mar-24 00:00"),
    ("March 15 2024 11:00 pm", "March 16 2024 12:00 am"),
    ("Fri Mar 15 23:00:00 2024", "Sat Mar 16 00:00:00 2024"),
    ("2024-03-15 23:00:00 UTC", "2024-03-16"),
    ("2024/3/15 星期五 23:00", "2024/3/16 星期六 0:00"),
    ("202403152300", "202403160000"),
    ("2024031523", "2024031600"),
    ("20240315T230000Z", "20240316 000000"),
    ("20240315 23:00", "20240316 00:00"),
    ("45366.9583333333", "45367"),
    (EPOCH, EPOCH + 3600),
    (EPOCH * 1000, (EPOCH + 3600) * 1000),
    (EPOCH * 10**9, (EPOCH + 3600) * 10**9),
]
FILES = {
    "header on line 82": ("".join(f"Setting {n}: 2024-01-01, {n}\n" for n in range(81)) + f"Time,T\n{A},21.5\n{B},-3.25", "T"),
    "dated notes": (f"Start,2024-03-15 23:00,60\nModel,X\n\nNo,Time,T,H\n1,{A},21.5,1\n2,{B},-3.25,1", "T"),
    "TOA5": (f'"TOA5","s","CR6","1","os","p","2","t"\n"TIMESTAMP","RECORD","T"\n"TS","RN","Deg C"\n"","","Avg"\n"{A}",0,21.5\n"{B}",1,-3.25\n', "T"),
    "units row": (f"时间,温度,湿度\n,℃,%\n{A},21.5,1\n{B},-3.25,2\n", "温度"),
    "groups": (f"时间,1号棚,,2号棚,\n,温度,湿度,温度,湿度\n{A},1,2,21.5,3\n{B},1,2,-3.25,3\n", "2号棚 温度"),
    "three header rows": (f"z6-1,Port 1,Port 2\n# Records: 2,TEROS 12,TEROS 12\nTimestamps,°C Soil,°C Soil\n{A},1,21.5\n{B},1,-3.25\n", "Port 2 TEROS 12 °C Soil"),
    "Davis": ("\t\tTemp\tHi\tLow\nDate\tTime\tOut\tTemp\tTemp\n3/15/24\t11:00 p\t21.5\t1\t2\n3/16/24\t12:00 a\t-3.25\t1\t2\n", "Temp Out"),
    "one heading over date and time": ("No,Date and Time,T\n1,15/03/2024 , 23:00:00,21.5\n2,15/03/2024 , 24:00:00,-3.25\n", "T"),
    "row numbers with no heading": (f'"time","T"\n"1","{A}",21.5\n"2","{B}",-3.25\n', "T"),
    "no header": (f"0;{A};21,5\n1;{B};-3,25\n", "column 3"),
    "no header, epochs": (f"{EPOCH},21.5\n{EPOCH + 3600},-3.25\n", "column 2"),
    "no header, calendar": ("2024,3,15,22,NAN\n2024,3,15,23,21.5\n2024,3,16,0,-3.25\n", "column 5"),
    "calendar": ("站号,年,月,日,时,气温\n54511,2024,3,15,23,21.5\n54511,2024,3,16,0,-3.25\n", "54511 / 气温"),
    "notes of numbers": ("Lat,Lon,Height\n30.1,120.2,5\nYear,Month,Day,Hour,T\n2024,3,15,23,21.5\n2024,3,16,0,-3.25\n", "T"),
    "day of year": ("Year,DOY,HHMM,T\n2024,75,2300,21.5\n2024,75,2400,-3.25\n", "T"),
    "date and hour": ("date,hour,T\n20240315,23,21.5\n20240316,0,-3.25\n", "T"),
    "spaces": ("#YY  MM DD hh mm ATMP\n#yr  mo dy hr mn degC\n2024 03 15 23 00 21.5\n2024 03 16 00 00 -3.25\n", "ATMP"),
    "spaces in the time": (f"Time   T   H\n{A}  21.5  1\n{B}  -3.25  2\n", "T"),
    "flux tower": ("# Site: X,,\n# Version: 1,,\nTIMESTAMP_START,TIMESTAMP_END,TA\n202403152300,202403160000,21.5\n202403160000,202403160100,-3.25\n202403160100,202403160200,-9999\n", "TA"),
    "types row": (f"# note\nagency\tdatetime\tT\n5s\t20d\t14n\nUSGS\t{A}\t21.5\nUSGS\t{B}\t-3.25\n", "T"),
    "gas analyser": ("Model:\tLI\nSN:\tTG10\nDATAH\tDATE\tTIME\tT\tCO2\nDATAU\tdate\ttime\tC\tppm\nDATA\t2024-03-15\t23:00:00\t21.5\t400\nDATA\t2024-03-16\t00:00:00\t-3.25\t400\n", "T"),
    "depths as headings": (f"Time,10,20\n{A},1,21.5\n{B},2,-3.25\n", "20"),
    "marks for no value": (f"Time,T,H\n{A},21.5,--\n{B},-3.25,NAN\n2024-03-16 01:00,NAN,1\n2024-03-16 02:00,--,1\n2024-03-16 03:00,-9999.0,1\n", "T"),
    "units attached": (f"时间,温度\n{A},21.5℃\n{B},−3.25 ℃\n", "温度"),
    "totals": (f"时间,温度\n{A},21.5\n\n{B},-3.25\n平均值,9.1\n", "温度"),
    "repeated header": (f"Log\nTime,T\n{A},21.5\nLog\nTime,T\n{B},-3.25\n", "T"),
    "headings that end like a device's": (f"Time,Dew Point,电池,T\n{A},1,90,21.5\n{B},2,89,(3.25)\n", "T"),
    "Campbell array": ("101,2024,75,2300,21.5\n101,2024,76,0,-3.25\n", "column 5"),
    "commented header": (f"# Time T\n{EPOCH} 21.5\n{EPOCH + 3600} -3.25\n", "T"),
    "sonde": (f",SERIAL NUMBER:,19A1,19A2\nTime,Depth,pH,T\n{A},1,7,21.5\n{B},1,7,-3.25\n", "T"),
    "Windows' degree sign": (f"Time,T °F\n{A},21.5\n{B},-3.25\n".encode("cp1252"), "T °F"),
    "old Mac": (f"Time,T\r{A},21.5\r{B},-3.25\r", "T"),
    "long": (f"时间,设备编号,参数,数值,单位\n{A},7,温度,21.5,℃\n{A},7,湿度,60,%\n{B},7,温度,-3.25,℃\n{B},8,温度,1,℃\n", "7 / 温度"),
    "wide by an unnamed device": (f"Time,Where,T\n{A},east,21.5\n{A},west,1\n{B},east,-3.25\n{B},west,2\n", "east / T"),
    "InfluxDB CSV": (
        "#group,false,false,true,false,false,true\n#datatype,string,long,dateTime:RFC3339,dateTime:RFC3339,double,string\n#default,_result,,,,,\n,result,table,_start,_time,_value,_field\n"
        f",,0,2024-01-01T00:00:00Z,{A},21.5,T\n,,0,2024-01-01T00:00:00Z,{B},-3.25,T\n",
        "T",
    ),
    "JSON": (json.dumps({"code": 0, "data": [{"t": A, "v": {"T": 21.5}}, {"t": B, "v": {"T": "-3.25"}}]}), "v.T"),
    "JSON Lines": (f'{{"ts":{EPOCH},"T":21.5}}\n{{"ts":{EPOCH + 3600},"T":-3.25}}\n', "T"),
    "ThingSpeak": (json.dumps({"channel": {"field1": "T", "created_at": "2020-01-01"}, "feeds": [{"created_at": t, "entry_id": 1, "field1": v} for t, v in WANTED]}), "T"),
    "ThingsBoard": (json.dumps({"T": [{"ts": t, "value": v} for t, v in WANTED], "H": [{"ts": A, "value": 1}]}), "T"),
    "FROST": (json.dumps({"value": [{"@iot.id": 1, "phenomenonTime": t, "result": v} for t, v in WANTED]}), "result"),
    "InfluxDB JSON": (json.dumps({"results": [{"series": [{"columns": ["time", "T"], "values": WANTED}]}]}), "T"),
    "JSON by column": (json.dumps({"latitude": 30, "hourly": {"time": [A, B], "T": [21.5, -3.25]}}), "T"),
    "JSON by time": (json.dumps({A: {"T": 21.5}, B: {"T": -3.25}}), "T"),
    "XML": (f'<d><r at="{A}"><T unit="C">21.5</T></r><r at="{B}"><T>-3.25</T></r></d>', "T"),
    "long XML": (f'<d><r time="{A}"><value name="T">21.5</value><value name="H">1</value></r><r time="{B}"><value name="T">-3.25</value></r></d>', "T"),
    "CSIXML": (f'<csixml><head><fields><field name="T" units="C"/></fields></head><data><r no="1" time="{A}"><v1>21.5</v1></r><r no="2" time="{B}"><v1>-3.25</v1></r></data></csixml>', "T (C)"),
    "web page": (f"<table><tr><td>时间</td><td>T</td></tr><tr><td>{A}</td><td>21.5</td></tr><tr><td>{B}</td><td>-3.25</td></tr></table>", "T"),
}  # fmt: skip


@pytest.mark.parametrize(("first", "second"), TIMES)
def test_times_are_read_in_each_spelling(tmp_path, first, second):
    assert read(saved(tmp_path, f"时间,T\n{first},21.5\n{second},-3.25\n")) == ({"T": WANTED}, [])


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_read_with_no_mapping(tmp_path, kind):
    text, key = FILES[kind]
    proposal = propose(path := saved(tmp_path, text))
    series, faults = read(path, proposal.layout)
    assert (series.get(key), faults, proposal.doubts) == (WANTED, [], []), series
    assert {column.key for column in proposal.columns} == set(series)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_encodings_give_the_same_result(tmp_path, encoding):
    text = f"一号鸡舍上午记录\r\n采集时间\t温度(℃)\r\n{B}\t-3.25\r\n{A}\t21.5\r\n"
    assert read(saved(tmp_path, text, encoding)) == ({"温度(℃)": WANTED[::-1]}, [])


def test_a_workbook_with_a_merged_title_gives_its_unit_and_names_the_other_sheets(tmp_path):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        book.add_worksheet("说明").write(0, 0, "示例")
        for name in ("一号塘", "二号塘"):
            sheet = book.add_worksheet(name)
            sheet.merge_range(0, 0, 0, 2, "水质(mg/L)")
            sheet.write_row(1, 0, ["溶解氧", "pH", "时间"])
            for row, (time, value) in enumerate(WANTED, 2):
                sheet.write_row(row, 0, [value, 7, datetime.fromisoformat(time)])
    proposal = propose(path := saved(tmp_path, content.getvalue()))
    assert [(column.key, column.unit) for column in proposal.columns] == [("溶解氧", "mg/L"), ("pH", "")]
    assert "二号塘" in str(proposal.questions["table"])
    assert read(path, propose(path, table="二号塘").layout)[0]["溶解氧"] == WANTED


@pytest.mark.parametrize(
    ("header", "utc"),
    [
        ("Time,T", "15:00"),
        ('"Date Time, GMT+01:00",T', "22:00"),
        ("Time (UTC),T", "23:00"),
        ("Time zone: Asia/Tokyo\nTime,T", "14:00"),
    ],
)
def test_the_zone_in_a_header_is_used(tmp_path, header, utc):
    series, _ = read(saved(tmp_path, f"{header}\n{A},1\n{B},2\n"), own_clock=False)
    assert series["T"][0] == (f"2024-03-15 {utc}", 1)
