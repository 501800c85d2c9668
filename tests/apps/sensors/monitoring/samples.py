from datetime import date

import numpy as np

from shisui.apps.sensors.monitoring.periods import MINUTE, start_of
from shisui.apps.sensors.storage.intake import take
from shisui.engine.readings.batch import Batch, Series
from tests.support.sensors import binding

MARCH = start_of(date(2025, 3, 1))


def feed(channel, values, start=MARCH, every=MINUTE):
    """None is a turn that was missed."""
    bound = channel.bindings.first() or binding(channel)
    raw = np.array(values, float)
    times = start + every * np.arange(len(raw))
    take(bound.source, Batch([Series(bound.key, times[~np.isnan(raw)], raw[~np.isnan(raw)])]))
    return channel


def wavy(count, around=20):
    return [around + at % 3 / 10 for at in range(count)]
