from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.sensors.alarms import acts
from shisui.apps.sensors.alarms.checking import check
from shisui.apps.sensors.alarms.judging import Ended, Limits, Raised, Run
from shisui.apps.sensors.alarms.state import limits, open_alarms
from shisui.apps.sensors.models import Alarm
from shisui.apps.sensors.storage.database import END_OF_TIME, store
from shisui.apps.sensors.storage.queries import readings
from shisui.engine.readings.quality import Flag

LOW = "【报警】1号塘 1号测点 溶解氧降至 2 mg/L，低于 3 mg/L"
RECOVERED = "【恢复】1号塘 1号测点 溶解氧已恢复正常"


def flags(pond):
    return [reading.flags for reading in readings(pond.oxygen.pk, 0, END_OF_TIME)]


def test_a_breach_is_told_once_and_so_is_its_end(pond):
    pond.rule()
    pond.report(6, 2, 1.5, 1)
    assert pond.told() == [LOW]
    assert pond.owner.inbox.get().is_alarm
    assert open_alarms([pond.oxygen.pk]) == {pond.oxygen.pk: [Alarm.objects.get()]}
    pond.report(*[6] * 15)
    assert pond.told() == [LOW, RECOVERED]
    assert open_alarms([pond.oxygen.pk]) == {}


def test_a_breach_must_last_as_long_as_the_rule_says(pond):
    pond.rule(hold=3)
    pond.report(6, 6, 2, 2, 2, 6, 2, 2, 2)
    assert pond.told() == []
    pond.report(2)
    assert pond.told() == [LOW]


@pytest.mark.parametrize(("value", "words"), [(6, "低于 6.5"), (9, "高于 8.5")])
def test_either_side_of_a_band_is_a_breach(pond, value, words):
    pond.rule(6.5, 8.5)
    pond.report(6.5, 8.5, value)
    [title] = pond.told()
    assert words in title
    assert limits(pond.oxygen.pk) == [6.5, 8.5]


def test_an_hourly_channel_does_not_wait_for_its_next_reading(pond):
    pond.rule(hold=5)
    pond.report(6, 6, 6, 2, every=60)
    pond.wait(4)
    assert pond.told() == []
    pond.wait(1.1)
    assert pond.told() == [LOW]
    pond.report(6, every=55)
    assert pond.told() == [LOW, RECOVERED]


def test_a_probe_that_dies_during_a_breach_still_raises_it(pond):
    pond.rule(hold=3)
    pond.report(6, 6, 2)
    pond.wait(4.1)
    assert pond.told() == [LOW]


def test_a_value_that_hovers_at_the_limit_does_not_flap(pond):
    pond.rule()
    pond.report(*[2.95, 3.05, 3.1, 3.05, 3.1, 3.02] * 6, every=5)
    assert len(pond.told()) == 1


def test_a_limit_of_zero_has_a_margin_too():
    assert [Limits(low=0).is_clear(value) for value in (0.1, 1)] == [False, True]


def test_a_long_stay_just_inside_ends_the_alarm_so_that_the_next_crash_is_told(pond):
    pond.rule()
    pond.report(2, *[3.05] * 14, 2, every=5)
    assert pond.told() == [LOW, RECOVERED, LOW]


def test_a_spike_between_two_checks_is_told(pond):
    pond.rule()
    pond.report(8)
    pond.pass_time(0.1)
    pond.store(8, 2, 8, every=0.01)
    pond.wait(0)
    assert Flag.SPIKE in flags(pond)
    assert pond.told() == [LOW]


def test_a_breach_that_came_and_went_while_the_worker_was_down_is_one_message(pond):
    pond.rule(hold=2)
    pond.report(6, 6)
    pond.pass_time(180, is_worker_down=True)
    pond.store(*[2] * 10, *[6] * 170)
    check()
    assert pond.told() == [LOW.replace("报警", "报警，现已恢复")]


def test_a_stuck_probe_is_flagged_and_still_raises_a_breach(pond):
    pond.store(*[2] * 60, every=10)
    pond.wait(0)
    assert flags(pond)[-1] == Flag.STUCK
    assert pond.told() == []
    pond.rule()
    pond.wait(0)
    assert pond.told() == [LOW]


def test_excluded_readings_do_not_count(pond):
    pond.rule()
    pond.store(2, 2, 2)
    with store().writing():
        store().run("UPDATE readings SET flags = ?", int(Flag.EXCLUDED))
    pond.wait(0)
    assert pond.told() == []


def test_a_run_of_impossible_values_is_a_probe_fault_and_no_breach(pond):
    pond.rule()
    pond.report(6, -1, -1, 6, -1, -1)
    assert pond.told() == []
    pond.report(-1, -1)
    assert pond.told() == ["【报警】1号塘 1号测点 溶解氧读数超出量程，请检查探头"]


def test_a_probe_fault_needs_no_rule_and_recovers(pond):
    pond.report(6, 99, 99, 99, *[6] * 11)
    assert pond.told()[1:] == [RECOVERED]
    assert Alarm.objects.get().kind == Alarm.Kind.PROBE


def test_a_gateway_that_resends_yesterday_adds_no_duplicates_and_no_stale_alarms(pond):
    pond.rule()
    pond.report(6, 6, 6, 6)
    pond.wait(24 * 60)
    day = [6] * 204 + [1] * 120 + [99] * 40 + [6] * 1080
    repeated = 0
    for hour in range(0, len(day), 76):
        repeated += pond.store(*day[hour : hour + 76], ago=len(day) - hour - 76).repeated
        pond.wait(0)
    assert (repeated, len(flags(pond))) == (4, len(day))
    assert pond.told() == ["【报警】1号塘 1号测点 溶解氧没有数据了", "【恢复】1号塘 1号测点 又有数据了"]


def test_imported_history_raises_nothing(pond):
    pond.rule()
    pond.store(*[1] * 50, 99, 99, 99, 1, ago=24 * 60)
    pond.wait(0)
    pond.wait(7 * 24 * 60)
    assert not Alarm.objects.exists()


def test_one_reading_dated_tomorrow_blinds_nothing(pond):
    pond.rule()
    pond.report(6, 6)
    pond.report(6, ago=-600)
    pond.report(*[6] * 12, 2)
    assert pond.told() == [LOW]


def test_new_limits_are_judged_at_once_and_the_old_alarm_is_not_called_recovered(pond):
    rule = pond.rule(low=5)
    pond.report(2)
    rule.hold_minutes = 1
    acts.save_rule(pond.owner, rule)
    pond.wait(0)
    assert len(pond.told()) == 1
    rule.low = 3
    acts.save_rule(pond.owner, rule)
    pond.wait(1.1)
    acts.remove_rule(pond.owner, rule)
    pond.wait(0)
    assert pond.told()[1:] == [LOW]
    assert [alarm.is_withdrawn for alarm in Alarm.objects.all()] == [True, True]
    assert Alarm.objects.first().began_at == pond.now - timedelta(minutes=1.1)


@given(st.lists(st.tuples(st.integers(1, 3_600_000), st.floats(0, 6))), st.integers(0, 600_000))
def test_alarms_and_recoveries_alternate_however_the_checks_fall(steps, hold):
    whole, memory, events, time = Run(Limits(low=3, hold=hold), 60_000), {}, [], 0
    for gap, value in steps:
        time += gap
        whole.see(time, value)
        single = Run(whole.limits, whole.gap, **memory)
        single.wait_until(time - 1)
        single.see(time, value)
        memory, events = single.memory(), events + single.events
    assert [type(each) for each in events] == [type(each) for each in whole.events]
    assert all(isinstance(event, Ended if at % 2 else Raised) for at, event in enumerate(events))
