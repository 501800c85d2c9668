import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.readings.quality import CONTEXT, HIDDEN, Flag, flags, rules_of


def marked(values, quantity="air_temperature", minutes=10, low=None, high=None):
    times = np.arange(len(values)) * minutes * 60_000
    return list(flags(np.zeros(len(values), int), times, np.array(values, float), rules_of([(quantity, low, high)])))


def test_values_beyond_the_range_are_hidden_and_make_no_spikes():
    assert marked([0, 100, 999, 50, 999, -1], low=0, high=100) == [0, 0, 1, 0, 1, 1]


def test_a_spike_is_marked_and_stays_visible():
    assert marked([7, 7.1, 1.5, 7, 7.2], "dissolved_oxygen") == [0, 0, Flag.SPIKE, 0, 0]
    assert not HIDDEN & (Flag.SPIKE | Flag.STUCK)


def test_a_lasting_fall_or_a_leap_between_days_is_no_spike():
    assert not any(marked([7, 7, 1.5, 1.4, 1.2], "dissolved_oxygen"))
    assert not any(marked([5, 20, 5], minutes=24 * 60))


def test_a_probe_stuck_at_one_value_is_marked():
    assert marked([20, *[21] * 40, *[22] * 40, 23]) == [0, *[Flag.STUCK] * 80, 0]
    assert not any(marked([21] * 30))


@pytest.mark.parametrize(
    ("quantity", "value"), [("light", 0), ("rainfall", 0), ("humidity", 100), ("wind_speed", 0), ("other", 1)]
)
def test_what_is_naturally_flat_is_not_stuck(quantity, value):
    assert not any(marked([value] * 1000, quantity))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([0, 20, 99]), st.sampled_from([1, 40, 400])), min_size=1), st.data())
def test_the_stated_neighbours_are_enough(runs, data):
    values = [value for value, length in runs for _ in range(length)]
    at, minutes = data.draw(st.integers(0, len(values) - 1)), data.draw(st.sampled_from([0.25, 1, 10]))
    start = max(0, at - CONTEXT)
    nearby = marked(values[start : at + CONTEXT + 1], minutes=minutes, high=80)
    assert nearby[at - start] == marked(values, minutes=minutes, high=80)[at]
