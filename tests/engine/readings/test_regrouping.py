from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.engine.errors import InputError
from shisui.engine.readings import regrouping
from shisui.engine.readings.batch import Batch, Fault, Series


def batch(keys, start):
    times = np.arange(start, start + 3)
    series = [Series(key, times, times / 2, lines=times + 1) for key in keys]
    return Batch(series, [Fault(start, "示例")], dict.fromkeys(keys, "℃"))


def contents(batches):
    readings, faults = defaultdict(list), []
    for each in batches:
        faults += each.faults
        for key, times, raw, _, lines in each.series:
            readings[key, each.units[key]] += zip(times, raw, lines, strict=True)
    return readings, faults


@given(st.lists(st.lists(st.sampled_from("abcd"), unique=True)), st.integers(1, 40), st.integers(1, 12))
def test_every_key_keeps_its_readings_in_order(keys, most_held, batch_readings):
    batches = [batch(some, 3 * number) for number, some in enumerate(keys)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(regrouping, "MOST_HELD", most_held)
        patch.setattr(regrouping, "BATCH_READINGS", batch_readings)
        assert contents(regrouping.by_key(batches)) == contents(batches)


def test_what_was_held_comes_out_before_a_fault():
    def damaged():
        yield from (batch("abc", 0), batch("abc", 3))
        raise InputError("damaged")

    given_out = []
    with pytest.raises(InputError):
        given_out.extend(regrouping.by_key(damaged()))
    assert [series.key for each in given_out for series in each.series] == list("aabc")
