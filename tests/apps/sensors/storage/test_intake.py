import random
import time

import numpy as np
import pytest

from shisui.apps.sensors.storage import intake, merging, queries
from shisui.apps.sensors.storage.intake import Tally, take
from shisui.engine.readings import quality
from shisui.engine.readings.batch import Batch, Fault
from tests.apps.sensors.storage.samples import DAY, END, HOUR, MINUTE, START, assert_rolled_up, give, series, stored
from tests.support.sensors import binding, channel, source

pytestmark = pytest.mark.usefixtures("either_store")
NAN = float("nan")


def test_values_are_converted_and_raw_ones_kept():
    bound = binding(formula="x / 10", unit="°F")
    assert give(bound, [680, 0]) == Tally(added=2)
    assert stored(bound.channel) == pytest.approx([20, -17.7778], abs=1e-3)
    assert stored(bound.channel, "raw") == [680, 0]


def test_a_gateway_that_resends_yesterday_adds_nothing_and_wakes_no_alarm():
    bound = binding()
    give(bound, 20 + np.arange(2880) % 7)
    changed, mark = queries.changed_since(0)
    before = queries.latest(changed), queries.buckets(bound.channel_id, 0, END, DAY)
    assert give(bound, 20 + np.arange(1440) % 7) == Tally(repeated=1440)
    assert queries.changed_since(mark) == ([], mark)
    assert (queries.latest(changed), queries.buckets(bound.channel_id, 0, END, DAY)) == before


def test_another_value_for_a_time_is_kept_out():
    bound = binding()
    assert give(bound, [21, 20, 21, 25], [1, 0, 1, 0]) == Tally(added=2, repeated=1, conflicting=1)
    assert give(bound, [20, 22, 23]) == Tally(added=1, repeated=1, conflicting=1)
    assert stored(bound.channel) == [20, 21, 23]


def test_impossible_times_are_faults_of_their_lines():
    bound, ahead = binding(), (int(time.time() * 1000) + 2 * DAY - START) // MINUTE
    tally = take(bound.source, Batch([series("T", [1, 2, 3], [-START // MINUTE - 1, 0, ahead])], [Fault(3, "bad")]))
    assert (tally.added, tally.unreadable, [line for line, _ in tally.faults]) == (1, 3, [2, 3, 4])
    assert "1970" in tally.faults[0].reason
    assert "clock" in tally.faults[2].reason


def test_a_refused_value_is_reported_and_gives_way_once_the_formula_is_mended():
    bound = binding(formula="20 / x")
    tally = give(bound, [2, 0, NAN], texts=["2", "0", "E\0R"])
    assert (tally.added, tally.unreadable, [line for line, _ in tally.faults]) == (1, 2, [3, 4])
    assert (stored(bound.channel), queries.count(bound.channel_id)) == ([10], 3)
    assert queries.latest([bound.channel_id])[bound.channel_id].good_value == 10
    bound.source.bindings.update(formula="x")
    assert give(bound, [2, 0]) == Tally(added=1, repeated=1)
    assert stored(bound.channel) == [10, 0]
    assert_rolled_up(bound.channel)


def test_out_of_range_values_are_kept_but_hidden():
    bound = binding()
    assert give(bound, [20, 999, 22, -9999], [0, 1, 2, 500]) == Tally(added=4, out_of_range=2)
    assert queries.buckets(bound.channel_id, 0, END, DAY) == [(START, 2, 21, 20, 22, 0)]
    assert queries.latest([bound.channel_id, 999]) == {
        bound.channel_id: (START + 500 * MINUTE, -9999, 1, START + 2 * MINUTE, 22)
    }


def test_unknown_keys_get_channels_of_their_own_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(intake, "MAX_KEYS", 2)
    pushed = source(kind="push")
    tally = take(pushed, Batch([series("温度(℃)", [20]), series("温度(°F)", [77]), series("湿度", [1, 2])]))
    assert (tally.added, tally.unreadable) == (2, 2)
    assert [stored(each.channel) for each in pushed.bindings.all()] == [[20], [25]]


def test_an_ignored_key_stores_nothing():
    bound = binding()
    bound.source.bindings.update(channel=None)
    assert give(bound, [20]) == Tally()
    assert not queries.has_readings(bound.channel_id)
    assert queries.span(bound.channel_id) is None


@pytest.mark.parametrize("seed", range(4))
def test_marks_and_roll_ups_do_not_depend_on_how_readings_arrive(seed, monkeypatch):
    monkeypatch.setattr(merging, "NEW_AT_ONCE", 17)
    monkeypatch.setattr(merging, "STORED_AT_ONCE", 11)
    chance, bound = random.Random(seed), binding()
    values = np.array(
        [20, 60, 21, *[22] * 30, 70, *[22] * 11, 999, 20, *chance.choices([20, 21, 60, 999], k=25)], float
    )
    places = list(range(len(values)))
    if seed:
        chance.shuffle(places)
    while places:
        size = 1 if seed < 2 else chance.randint(1, 25)
        some, places = np.array(places[:size]), places[size:]
        give(bound, values[some], some * 55)
    times = START + np.arange(len(values)) * 55 * MINUTE
    expected = quality.flags(times * 0, times, values, quality.rules_of([("air_temperature", -40, 80)])).tolist()
    assert {1, 4, 8} <= set(expected)
    assert stored(bound.channel, "flags") == expected
    assert_rolled_up(bound.channel)


def test_a_long_stuck_run_stays_marked_as_it_grows():
    bound = binding()
    give(bound, [22] * 2000)
    give(bound, [22], [2000])
    give(bound, [23], [2001])
    assert stored(bound.channel, "flags") == [8] * 2001 + [0]
    assert_rolled_up(bound.channel)


def test_buckets_follow_chinas_midnight_and_a_periods_exact_ends():
    bound = binding()
    give(bound, [1, 2, 3, 4, 5, 6], [-1, 0, 30, 70, 130, 150])
    assert [each[:2] for each in queries.buckets(bound.channel_id, 0, END, DAY)] == [(START - DAY, 1), (START, 5)]
    assert queries.buckets(bound.channel_id, START + 1, START + 150 * MINUTE, DAY) == [(START, 3, 4, 3, 5, 0)]
    assert [each.mean for each in queries.buckets(bound.channel_id, START, START + HOUR, 20 * MINUTE)] == [2, 3]
    assert queries.span(bound.channel_id) == (START - MINUTE, START + 150 * MINUTE)
    assert [each.value for each in queries.readings(bound.channel_id, 0, END, limit=2, newest_first=True)] == [6, 5]


def test_changes_name_only_the_channels_that_got_readings():
    first, second = binding(), binding(channel(name="温度2"))
    give(first, [1])
    _, mark = queries.changed_since(0)
    give(second, [1])
    assert queries.changed_since(mark)[0] == [second.channel_id]


def test_absurd_values_cannot_overflow_the_roll_up_of_a_channel_with_no_range():
    bound = binding(channel(quantity="other", low=None, high=None))
    assert give(bound, [1e308, 1e308, 5]) == Tally(added=3, out_of_range=2)
    assert queries.buckets(bound.channel_id, 0, END, HOUR)[0].mean == 5
