from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from django.utils import timezone

from shisui.apps.sensors.alarms import acts
from shisui.apps.sensors.alarms.checking import check
from shisui.apps.sensors.models import Checker, Rule
from shisui.apps.sensors.storage.intake import take
from shisui.engine.readings.batch import Batch, Series
from tests.support import sensors
from tests.support.people import person


class Pond:
    """A pushed oxygen probe, and a clock that the test moves."""

    def __init__(self):
        self.now = datetime(2026, 7, 1, 18, tzinfo=UTC)
        self.owner = person("enterprise")
        self.point = sensors.point(self.owner, site="1号塘", kind="pond")
        self.site = self.point.site
        self.source = sensors.source(self.point, "push", name="示例网关")
        self.oxygen = self.probe("DO", "溶解氧")

    def probe(self, key, name=None):
        channel = sensors.channel(self.point, name or key, "dissolved_oxygen", 0, 20)
        sensors.binding(channel, key, self.source)
        return channel

    def rule(self, low=3, high=None, hold=0):
        rule = Rule(channel=self.oxygen, low=low, high=high, hold_minutes=hold)
        acts.save_rule(self.owner, rule)
        return rule

    def store(self, *values, every=1, ago=0, keys=("DO",)):
        """Readings `every` minutes apart, the last `ago` minutes old."""
        last = int((self.now - timedelta(minutes=ago)).timestamp() * 1000)
        times = last - np.arange(len(values))[::-1] * int(every * 60_000)
        return take(self.source, Batch([Series(key, times, np.array(values, float)) for key in keys]))

    def report(self, *values, every=1, **options):
        for value in values:
            self.pass_time(every)
            self.store(value, **options)
            check()

    def wait(self, minutes):
        self.pass_time(minutes)
        check()

    def pass_time(self, minutes, *, is_worker_down=False):
        self.now += timedelta(minutes=minutes)
        if not is_worker_down:
            Checker.objects.update(checked_at=int(self.now.timestamp() * 1000) - 2000)

    def told(self, who=None):
        return list((who or self.owner).inbox.order_by("pk").values_list("title", flat=True))

    def colleague(self, name="sample-colleague"):
        return person("enterprise", name, self.owner.organisation)


@pytest.fixture
def pond(db, monkeypatch):
    pond = Pond()
    monkeypatch.setattr(timezone, "now", lambda: pond.now)
    return pond
