import time

import pytest

from shisui.apps.sensors.models import Alarm, Channel
from shisui.apps.sensors.monitoring.periods import DAY, Period, now
from shisui.apps.sensors.monitoring.present import present
from shisui.apps.sensors.monitoring.traces import snapped, trace
from shisui.apps.sensors.storage.queries import latest
from shisui.demo import farm
from tests.support.people import person


@pytest.mark.django_db
def test_the_farm_has_fresh_values_a_gap_and_an_alarm_in_the_night():
    farm.add_farm(person("enterprise"))
    assert [(each.is_stale, each.marks) for each in present(Channel.objects.all())] == [(False, ())] * 6
    alarm = Alarm.objects.get()
    assert alarm.value < alarm.limit == 3
    week = trace(alarm.channel, snapped(Period(now() - 7 * DAY, now())))
    assert len(week.stretches) == 2
    assert week.summary.low < 2.5


@pytest.mark.django_db(transaction=True)
def test_readings_keep_arriving(monkeypatch):
    monkeypatch.setattr(farm, "_LIVE_STEP", 50)
    sources, ids = farm.add_farm(person("enterprise")), list(Channel.objects.values_list("pk", flat=True))
    before, deadline = latest(ids), time.monotonic() + 30
    with farm.readings_arriving(sources):
        while any(latest(ids)[pk] == before[pk] for pk in ids) and time.monotonic() < deadline:
            time.sleep(0.05)
    assert all(latest(ids)[pk].time > before[pk].time for pk in ids)
