import numpy as np
import pytest

from shisui.apps.sensors.storage import queries
from shisui.apps.sensors.storage.intake import take
from shisui.engine.readings.batch import Batch, Series

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
START = 1_704_038_400_000  # 2024-01-01 00:00 in Asia/Shanghai
END = 2**50


def series(key, values, minutes=None, texts=None):
    times = START + np.array(range(len(values)) if minutes is None else minutes, np.int64) * MINUTE
    return Series(key, times, np.array(values, float), texts, np.arange(len(values)) + 2)


def give(binding, values, minutes=None, texts=None):
    return take(binding.source, Batch([series(binding.key, values, minutes, texts)]))


def stored(channel, field="value"):
    return [getattr(each, field) for each in queries.readings(channel.pk, 0, END)]


def assert_rolled_up(channel):
    hours = {}
    for each in queries.readings(channel.pk, 0, END):
        if not each.flags & 3:
            hours.setdefault(each.time // HOUR * HOUR, []).append(each)
    expected = []
    for hour, readings in hours.items():
        values, marked = [each.value for each in readings], sum(each.flags > 0 for each in readings)
        expected.append((hour, len(values), pytest.approx(np.mean(values)), min(values), max(values), marked))
    assert [tuple(each) for each in queries.buckets(channel.pk, 0, END, HOUR)] == expected
