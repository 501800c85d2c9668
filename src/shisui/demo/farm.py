"""A sample poultry house and pond, whose readings go through the real intake and keep arriving."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from django.utils import timezone

from shisui.apps.accounts.models import Organisation, User
from shisui.apps.sensors.alarms.judging import Ended, Limits, Raised, Run
from shisui.apps.sensors.models import Alarm, DataSource, Point, Rule, Site
from shisui.apps.sensors.monitoring.periods import DAY, HOUR, MINUTE, SECOND, midnight, moment_of, now
from shisui.apps.sensors.places.channels import channel_for
from shisui.apps.sensors.storage.intake import take
from shisui.apps.sensors.storage.queries import readings
from shisui.apps.sensors.visibility import enterprises_for
from shisui.engine.readings.batch import Batch, Numbers, Series, Times

_PLACES = (
    (Site.Kind.HOUSE, "示例1号蛋鸡舍", "舍中部", "370783020001000001"),
    (Site.Kind.POND, "示例东塘", "增氧机旁", "370783010001000001"),
)
# A channel's name and quantity, its mean, its daily swing, and the hour of its peak.
_CHANNELS = {
    Site.Kind.HOUSE: (
        ("温度", "air_temperature", 22.5, 2.2, 14),
        ("湿度", "humidity", 61, 7, 4),
        ("氨气", "ammonia", 7.5, 2.5, 5),
    ),
    Site.Kind.POND: (
        ("溶解氧", "dissolved_oxygen", 6.8, 1.9, 16),
        ("水温", "water_temperature", 24.5, 1.3, 16),
        ("pH", "ph", 7.7, 0.35, 16),
    ),
}
_LIMITS: dict[str, dict[str, float]] = {
    "ammonia": {"high": 15},
    "dissolved_oxygen": {"low": 3},
    "ph": {"low": 6.5, "high": 8.5},
}
_DAYS, _PAST_STEP, _LIVE_STEP = 35, 5 * MINUTE, 10 * SECOND


def add_farm(keeper: User) -> list[DataSource]:
    enterprise = enterprises_for(keeper).get()
    sources = [_add_place(enterprise, *place) for place in _PLACES]
    today, dip = midnight(now()), _last_dawn()
    times = np.arange(today - _DAYS * DAY, now(), _PAST_STEP)
    power_cut = (times > today - 4 * DAY + 9 * HOUR) & (times < today - 4 * DAY + 17 * HOUR)
    for source in sources:
        take(source, _batch(source, times[~power_cut], dip))
    _recall_the_alarm(Rule.objects.get(channel__quantity="dissolved_oxygen"), dip)
    return sources


@contextmanager
def readings_arriving(sources: list[DataSource]) -> Iterator[None]:
    stopping, dip = threading.Event(), _last_dawn()

    def send() -> None:
        while not stopping.wait(_LIVE_STEP / SECOND):
            for source in sources:
                take(source, _batch(source, np.array([now() // SECOND * SECOND]), dip))

    sender = threading.Thread(target=send, name="sample readings", daemon=True)
    sender.start()
    try:
        yield
    finally:
        stopping.set()
        sender.join()


def _last_dawn() -> int:
    """The last 04:00 that is some hours ago, so that the pond has recovered."""
    return midnight(now() - 7 * HOUR) + 4 * HOUR


def _recall_the_alarm(rule: Rule, dip: int) -> None:
    """The checker raises nothing for old readings, so the night is put to its judge here."""
    run = Run(Limits(low=rule.low or 0, hold=rule.hold_minutes * MINUTE), _PAST_STEP)
    for reading in readings(rule.channel_id, dip - 3 * HOUR, dip + 3 * HOUR):
        run.see(reading.time, reading.value)
    match run.events:
        case [Raised(began, value, limit), Ended(ended)]:
            raised_at = moment_of(began + rule.hold_minutes * MINUTE)
            Alarm.objects.create(
                kind=Alarm.Kind.LIMIT,
                channel=rule.channel,
                rule=rule,
                value=value,
                limit=limit,
                began_at=moment_of(began),
                raised_at=raised_at,
                told_at=raised_at,
                ended_at=moment_of(ended),
                due_at=None,
            ).channels.add(rule.channel)


def _add_place(enterprise: Organisation, kind: Site.Kind, site_name: str, name: str, code: str) -> DataSource:
    site = Site.objects.create(enterprise=enterprise, kind=kind, name=site_name)
    point = Point.objects.create(site=site, name=name, code=code)
    source = DataSource.objects.create(point=point, kind=DataSource.Kind.PUSH, name="示例网关", read_at=timezone.now())
    for key, quantity, *_ in _CHANNELS[kind]:
        channel = channel_for(point, key, quantity)
        source.bindings.create(key=key, channel=channel)
        if limits := _LIMITS.get(quantity):
            Rule.objects.create(channel=channel, hold_minutes=10, typed={**limits, "unit": channel.unit}, **limits)
    return source


def _batch(source: DataSource, times: Times, dip: int) -> Batch:
    series: list[Series] = []
    for key, quantity, mean, swing, peak in _CHANNELS[Site.Kind(source.point.site.kind)]:
        days = (times - midnight(0)) / DAY
        weather = 0.5 * np.sin(days / 1.7 + peak) + 0.3 * np.sin(days / 0.6)
        noise = np.random.default_rng([int(times[0]), len(series)]).normal(0, 0.04, len(times))
        values = mean + swing * (np.cos(2 * np.pi * (days - peak / 24)) + 0.5 * weather + noise)
        if quantity == "dissolved_oxygen":
            values = _with_a_dip(values, times, dip)
        series.append(Series(key, times, values.round(2)))
    return Batch(series)


def _with_a_dip(values: Numbers, times: Times, at: int) -> Numbers:
    """Before dawn, as when an aerator stops."""
    depth: Numbers = np.exp(-(((times - at) / HOUR) ** 2))
    return values * (1 - depth) + 2.1 * depth
