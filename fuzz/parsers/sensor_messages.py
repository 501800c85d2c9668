import numpy as np

from fuzz.parsers.sensor_times import ARRIVED
from shisui.engine.readings.layouts.messages import batch_of_message

SEEDS = [
    '{"ts":1772670600000,"values":{"温度":25.5,"door":true,"raw":"0x1F"}}',
    '[{"time":"2026-03-05 08:30:00","name":"t","value":"25.5℃"},{"name":"h","value":[60,61]}]',
    '[{"bn":"a/","bt":1772670600,"n":"t","v":25.5,"t":-5,"u":"Cel"}]',
    "t=25.5&h=60&date=2026-03-05&time=08:30",
    "-2.5e1 ppm",
]


def check(text):
    check_batch(batch_of_message(text.encode(), arrived_ms=ARRIVED, zone="Asia/Shanghai", as_text=["raw"]))


def check_batch(batch):
    for series in batch.series:
        assert series.key
        assert b"\0" not in series.key.encode()
        assert len(series.times) == len(series.raw)
        assert not np.isinf(series.raw).any()
        assert (np.abs(series.times) < 5e12).all()
    assert all(b"\0" not in fault.reason.encode() for fault in batch.faults)
