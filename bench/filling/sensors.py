"""A farm with a year of readings a minute apart, among many channels that have none."""

import numpy as np

from shisui.apps.accounts.models import Organisation
from shisui.apps.sensors.models import Binding, Channel, Point, Site
from shisui.apps.sensors.monitoring.periods import DAY, MINUTE, SECOND, now
from shisui.apps.sensors.storage.intake import take
from shisui.engine.readings.batch import Batch, Series

FARM = "示例养殖场"
CODE = "110108020001000001"
# Heading, mean and swing. Three of the ten need converting.
COLUMNS = (
    ("温度1(℃)", 24, 4),
    ("温度2(℃)", 23, 4),
    ("温度3(°F)", 75, 7),
    ("湿度1(%)", 65, 12),
    ("湿度2(%)", 60, 12),
    ("氨气(ppm)", 9, 4),
    ("硫化氢(ppm)", 2, 1),
    ("二氧化碳(ppm)", 1400, 300),
    ("光照(lx)", 40, 20),
    ("风速(m/s)", 2, 1),
)
QUANTITIES = ("air_temperature", "humidity", "ammonia", "dissolved_oxygen", "water_temperature")


def wave(times, mean, swing, seed):
    noise = np.random.default_rng(seed).normal(0, swing / 25, len(times))
    return (mean + swing * np.sin(times * (2 * np.pi / DAY)) + noise).round(2)


def sample_point(number: int = 1):
    enterprise, _ = Organisation.objects.get_or_create(name=FARM, kind=Organisation.Kind.ENTERPRISE)
    site = Site.objects.create(enterprise=enterprise, name=f"示例{number}号鸡舍", kind=Site.Kind.HOUSE)
    return Point.objects.create(site=site, name="示例测点", code=f"{CODE[:12]}{number:06}")


def add_readings(readings: int) -> None:
    """Through the ordinary intake, a week at a time, so that a channel's rows lie scattered as they really do."""
    year = now() // MINUTE * MINUTE - np.arange(365 * 1440)[::-1] * MINUTE
    channels = -(-readings // len(year))
    sources = [
        (sample_point(at // len(COLUMNS) + 1).sources.create(name="示例网关", kind="push"), COLUMNS[: channels - at])
        for at in range(0, channels, len(COLUMNS))
    ]
    for times in np.array_split(year, 52):
        for source, columns in sources:
            take(source, Batch([Series(key, times, wave(times, *shape, times[0])) for key, *shape in columns]))


def add_fast_readings() -> None:
    """Two days of them a second apart, in the first channel."""
    binding, times = (
        Binding.objects.filter(source__point__code=CODE).earliest("pk"),
        np.arange(now() - 2 * DAY, now(), SECOND),
    )
    take(binding.source, Batch([Series(binding.key, times, wave(times, 24, 4, 0))]))


def add_idle_channels(count: int) -> None:
    names = (f"示例农场{n}" for n in range(count // 100 + 1))
    farms = Organisation.objects.bulk_create(Organisation(name=name, kind="enterprise") for name in names)
    sites = Site.objects.bulk_create(
        Site(enterprise=farms[n // 5], name=f"{n}号舍", kind="house") for n in range(count // 20 + 1)
    )
    points = Point.objects.bulk_create(
        Point(site=sites[n // 4], name=f"{n}号测点", code=f"110108020002{n + 1:06}") for n in range(count // 5)
    )
    Channel.objects.bulk_create(
        Channel(point=point, name=name, quantity=name, low=0, high=80) for point in points for name in QUANTITIES
    )
