from django.urls import reverse

from shisui.apps.sensors.models import Alarm
from shisui.apps.sensors.monitoring.periods import HOUR
from shisui.apps.sensors.monitoring.present import present
from shisui.apps.sensors.storage.queries import buckets, readings
from shisui.apps.sensors.storage.stuck import mark_stuck
from shisui.engine.readings.measures import QUANTITIES


def test_a_broken_current_loop_raises_the_probe_fault_alarm_until_it_is_mended(pond, client_as):
    pond.source.bindings.update(formula="current(x, 0, 20)")
    pond.rule()
    pond.report(12, 0, 0)
    assert not Alarm.objects.exists()
    pond.report(0)
    alarm = Alarm.objects.get()
    assert (alarm.kind, len(pond.told())) == (Alarm.Kind.PROBE, 1)
    assert present([pond.oxygen])[0].marks == ("out_of_range",)
    for address in (alarm.get_absolute_url(), reverse("sensors"), pond.oxygen.get_absolute_url()):
        assert client_as(pond.owner).get(address).status_code == 200
    pond.report(*[12] * 11)
    assert Alarm.objects.get().ended_at


def test_a_loop_that_never_worked_raises_it_too(pond):
    pond.source.bindings.update(formula="current(x, 0, 20)")
    pond.report(0, 0, 0)
    assert Alarm.objects.get().kind == Alarm.Kind.PROBE


def test_a_fast_probe_is_marked_once_it_has_been_stuck_for_hours(pond):
    def push_for(hours):
        for _ in range(hours * 6):
            pond.pass_time(10)
            pond.store(*[7.5] * 600, every=1 / 60)
        mark_stuck()
        return present([pond.oxygen])[0].marks

    assert push_for(1) == ()
    assert push_for(int(QUANTITIES["dissolved_oxygen"].stuck_hours / 6) + 2) == ("stuck",)
    every = readings(pond.oxygen.pk, 0, 2**42)
    assert all(each.flags for each in every)
    assert sum(each.marked for each in buckets(pond.oxygen.pk, 0, 2**42, HOUR)) == len(every)
    pond.pass_time(1)
    pond.store(7.5)
    assert present([pond.oxygen])[0].marks == ("stuck",)
    pond.report(7.6)
    assert present([pond.oxygen])[0].marks == ()
