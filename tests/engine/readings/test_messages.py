import json
import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.messages import batch_of_message, merged

EIGHT = 1_767_225_600_000  # 2026-01-01 08:00 in Beijing
NOW = EIGHT + 3_600_000


def batch(message, **options):
    payload = message if isinstance(message, bytes) else message.encode()
    return batch_of_message(payload, **{"arrived_ms": NOW, "zone": "Asia/Shanghai", **options})


def rows(found):
    return [
        (each.key, *row) for each in found.series for row in zip(each.times.tolist(), each.raw.tolist(), strict=True)
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ('{"Te":280,"Ph":74}', [("Te", NOW, 280), ("Ph", NOW, 74)]),
        ('{"Te":280}\0', [("Te", NOW, 280)]),
        ('{"温度":"23.5℃","湿度":"61 %RH"}'.encode("gbk"), [("温度", NOW, 23.5), ("湿度", NOW, 61)]),
        ('{"温度":1}', [("温度", NOW, 1)]),
        ('{"t":"-1.5","status":"ok","h":null,"time":""}', [("t", NOW, -1.5)]),
        ('{"fan":true,"pump":"OFF","raw":"0x1A"}', [("fan", NOW, 1), ("pump", NOW, 0), ("raw", NOW, 26)]),
        ('{"Time":"2026-01-01T08:00:00","AM2301":{"Humidity":61}}', [("AM2301.Humidity", EIGHT, 61)]),
        (f'[{{"ts":{EIGHT},"values":{{"t":1}}}},{{"ts":{NOW},"values":{{"t":2}}}}]', [("t", EIGHT, 1), ("t", NOW, 2)]),
        (f'{{"data":[{{"name":"t","value":"70","unit":"°F","time":{EIGHT}}}]}}', [("t (°F)", EIGHT, 70)]),
        (f'{{"id":"81","version":"1.0","params":{{"t":{{"value":2,"time":{EIGHT}}}}}}}', [("t", EIGHT, 2)]),
        ('[{"id":1,"value":5},{"id":2,"value":6}]', [("1", NOW, 5), ("2", NOW, 6)]),
        ('[{"deviceId":"A","t":1},{"deviceId":"B","t":2}]', [("A.t", NOW, 1), ("B.t", NOW, 2)]),
        ('{"t":[7,8]}', [("t.1", NOW, 7), ("t.2", NOW, 8)]),
        (f'{{"t":[[{EIGHT},7],[{NOW},8]]}}', [("t", EIGHT, 7), ("t", NOW, 8)]),
        (f'{{"ts":{EIGHT},"t":1}}\n{{"ts":{NOW},"t":2}}\n', [("t", EIGHT, 1), ("t", NOW, 2)]),
        ('{"time":"08:00:00","date":"2026-01-01","t":1}', [("t", EIGHT, 1)]),
        ("t=1.5&%E6%B9%BF%E5%BA%A6=60&time=2026-01-01+08%3A00", [("t", EIGHT, 1.5), ("湿度", EIGHT, 60)]),
        ("23.5\r\n", [("value", NOW, 23.5)]),
    ],
)
def test_the_shapes_that_devices_send(message, expected):
    found = batch(message)
    assert (rows(found), found.faults) == (expected, [])


@pytest.mark.parametrize(
    ("written", "zone", "expected"),
    [
        (EIGHT // 1000, "UTC", EIGHT),
        (EIGHT / 1000 + 0.25, "UTC", EIGHT + 250),
        (EIGHT * 1_000_000, "UTC", EIGHT),
        ("2026-01-01T00:00:00.123Z", "Asia/Shanghai", EIGHT + 123),
        ("2026-01-01 00:00:00", "UTC", EIGHT),
        ("2026/1/1 6:00:00", "+06:00", EIGHT),
        ("Thu, 01 Jan 2026 00:00:00 GMT", "Asia/Tokyo", EIGHT),
        ("2026/1/1 8:00:00 +08:00", "UTC", EIGHT),
        ("2026年1月1日 8时00分", "Asia/Shanghai", EIGHT),
        ("20260101080000", "Asia/Shanghai", EIGHT),
        ("2025-12-31 24:00:00", "UTC", EIGHT),
    ],
)
def test_spellings_of_time(written, zone, expected):
    assert rows(batch(json.dumps({"time": written, "t": 1}), zone=zone)) == [("t", expected, 1)]


@pytest.mark.parametrize(
    "written", [0, 86123, "1970-01-01T00:00:10", "2099-01-01 00:00", "08:00", "01/02/2026 8:00", [1]]
)
def test_a_time_that_cannot_be_believed_is_a_fault_and_not_the_arrival(written):
    found = batch(json.dumps([{"time": written, "t": 1}, {"h": 2}]))
    assert (rows(found), len(found.faults)) == ([("h", NOW, 2)], 1)


@pytest.mark.parametrize("value", ["NaN", "-Infinity", "1e999", "9" * 150, "9" * 5000, '"23,5"', '"--"', '"nan"'])
def test_a_value_that_is_no_usable_number_is_reported(value):
    found = batch(f'{{"t":{value},"h":2}}')
    assert rows(found) == [("h", NOW, 2)]
    assert "“t”" in found.faults[0].reason


def test_hex_text_is_kept_for_a_formula():
    first, second = batch('{"a":"FFCE","b":"0118"}', as_text={"a", "b"}).series
    assert (first.texts, second.texts) == (["FFCE"], ["0118"])
    assert math.isnan(batch('{"a":"FFCE"}').series[0].raw[0])


def test_a_bare_number_is_named_by_its_topic_and_other_keys_by_the_device():
    assert rows(batch("7.1", name="farm/1/ph", prefix="1")) == [("farm/1/ph", NOW, 7.1)]
    assert rows(batch('{"ph":7.1}', name="farm/1/data", prefix="1")) == [("1.ph", NOW, 7.1)]


@pytest.mark.parametrize("message", ['[{"t":1},{"t":2}]', '{"t":1,"t":2}', "t=1&t=2"])
def test_untimed_values_of_one_key_are_all_kept_with_a_warning(message):
    found = batch(message)
    assert rows(found) == [("t", NOW, 1), ("t", NOW + 1, 2)]
    assert "came 2 times" in found.faults[0].reason


def test_messages_within_a_millisecond_keep_their_order():
    stamps = {}
    found = merged(batch(f'{{"t":{n}}}', stamps=stamps) for n in range(3))
    assert (rows(found), found.faults) == ([("t", NOW + n, n) for n in range(3)], [])


def test_an_old_message_gives_only_its_timed_values():
    assert rows(batch(f'[{{"t":1}},{{"ts":{EIGHT},"h":2}}]', is_old=True)) == [("h", EIGHT, 2)]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ('{"t":1', "broken at character 7"),
        ("", "no numbers"),
        ("%CE%C2%B6%C8=1", "not UTF-8"),
        ('{"status":"online"}', "no numbers"),
        ("[" * 11 + "1" + "]" * 11, "10 levels"),
        ("[" * 100_000, "10 levels"),
        (json.dumps({f"k{n}": n for n in range(1001)}), "1000 different names"),
        (json.dumps({"k" * 201: 1}), "200 characters"),
        (json.dumps([{"t": 1}] * 100_001), "100000 values"),
        ("1" * 2_000_001, "2000000 bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_message_past_a_limit_or_broken_is_refused_with_the_cause(message, cause):
    with pytest.raises(InputError, match=cause):
        batch(message)


WORDS = st.sampled_from(["ts", "time", "date", "name", "value", "unit", "id", "data", "sn", "\0", "\ud800"]) | st.text()
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.datetimes().map(str) | st.just(EIGHT)
ANY_JSON = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=15)


@given(ANY_JSON.map(json.dumps) | st.binary() | st.text())
def test_any_message_gives_storable_readings_or_a_clear_error(message):
    try:
        found = batch(message)
    except InputError as error:
        found = merged([])
        str(error).encode()
    for text in [*(series.key for series in found.series), *(fault.reason for fault in found.faults)]:
        assert text
        assert b"\0" not in text.encode()
    assert all(len(key) <= 200 and not math.isinf(raw) and time <= NOW + 86_400_000 for key, time, raw in rows(found))


@given(st.lists(st.tuples(st.sampled_from("abc"), st.floats(-1e15, 1e15)), min_size=1), st.booleans())
def test_no_untimed_value_is_lost_or_shares_a_time(sent, as_text):
    found = rows(batch(json.dumps([{"name": key, "value": str(value) if as_text else value} for key, value in sent])))
    assert sorted((key, raw) for key, _, raw in found) == sorted(sent)
    assert len({(key, time) for key, time, _ in found}) == len(sent)


def test_a_message_does_not_load_polars():
    code = (
        "import sys; from shisui.engine.readings.layouts.messages import batch_of_message as read;"
        f"read(b'time=2026/1/1 8:00&t=1', arrived_ms={NOW}, zone='UTC'); print('polars' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
