"""Times the monitoring pages and routes: `python bench/sensor_charts.py SCRATCH_FOLDER [MILLIONS]`.

The folder is filled on the first run, as `sensors.py` fills it: 50 million readings a minute apart, unless MILLIONS
says otherwise. Channel 1 also gets two days of readings a second apart. Then channels with no readings are added, to
make over 100,000.
"""

import os
import statistics
import sys
import time

from sensors import fill, wave

RUNS = 7
CHANNELS = 100_000
QUANTITIES = ("air_temperature", "humidity", "ammonia", "dissolved_oxygen", "water_temperature")


def add_places() -> None:
    from shisui.apps.accounts.models import Organisation
    from shisui.apps.sensors.models import Channel, Point, Site

    farms = Organisation.objects.bulk_create(Organisation(name=f"示例农场{n}", kind="enterprise") for n in range(1000))
    sites = Site.objects.bulk_create(Site(enterprise=farms[n // 5], name=f"{n}号舍", kind="house") for n in range(5000))
    points = Point.objects.bulk_create(
        Point(site=sites[n // 4], name=f"{n}号测点", code=f"110108020002{n + 1:06}") for n in range(CHANNELS // 5)
    )
    Channel.objects.bulk_create(
        Channel(point=point, name=name, quantity=name, low=0, high=80) for point in points for name in QUANTITIES
    )


def add_fast_readings() -> None:
    import numpy as np

    from shisui.apps.sensors.models import Binding
    from shisui.apps.sensors.monitoring.periods import DAY, SECOND, now
    from shisui.apps.sensors.storage.intake import take
    from shisui.engine.readings.batch import Batch, Series

    binding, times = Binding.objects.get(channel=1), np.arange(now() - 2 * DAY, now(), SECOND)
    take(binding.source, Batch([Series(binding.key, times, wave(times, 24, 4, 0))]))


def addresses() -> list[str]:
    from shisui.apps.sensors.monitoring.periods import DAY, Period, now, year_around

    eight = "&".join(f"channel={number}" for number in range(2, 10))
    year, month = ("start={start}&end={end}".format(**Period(now() - days * DAY, now()).query) for days in (365, 30))
    last_year = "start={start}&end={end}".format(**year_around(now() - 180 * DAY).query)
    return [
        *(f"/sensors/{rest}" for rest in ("", "values/", "?page=2000", "?q=humid", "?q=4999号+ammonia", "?kind=house")),
        *(
            f"/sensors/channels/{pk}/?span={span}"
            for pk in (1, 2)
            for span in ("hour", "day", "week", "year", "5years")
        ),
        *(f"/sensors/compare/?{rest}" for rest in ("", f"{eight}&span=day", f"{eight}&span=year")),
        *(f"/sensors/summaries/?{eight}&by={by}&{last_year}" for by in ("day", "month")),
        *(f"/api/sensors/{route}" for route in ("sites", "points", "channels", "latest", "latest?page=1000")),
        *(f"/api/sensors/channels/1/{route}" for route in ("readings", "readings?limit=2000", "summaries")),
        f"/sensors/export/?channel=1&{year}&rows=day&format=xlsx",
        f"/sensors/export/?channel=1&{year}&rows=readings&format=csv",  # refused
        *(f"/sensors/export/?channel=2&{month}&rows=readings&format={format}" for format in ("csv", "xlsx")),
    ]


def measure() -> None:
    from django.test import Client

    from shisui.apps.accounts.models import Role, User

    client = Client(headers={"host": "localhost"})
    administrator, _ = User.objects.get_or_create(username="sample-administrator", role=Role.ADMINISTRATOR)
    client.force_login(administrator, "django.contrib.auth.backends.ModelBackend")
    print("median ms  of it CPU     KB  address")
    for address in addresses():
        elapsed, busy = [], []
        while len(elapsed) < RUNS and sum(busy) < 2000:
            started, cpu = time.perf_counter(), time.process_time()
            response = client.get(address)
            elapsed.append(1000 * (time.perf_counter() - started))
            busy.append(1000 * (time.process_time() - cpu))
            if response.status_code != 200:
                sys.exit(f"{address} answered {response.status_code}")
        size = len(response.content) / 1000
        print(f"{statistics.median(elapsed):9.0f} {statistics.median(busy):10.0f} {size:6.0f}  {address}", flush=True)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    os.environ["SHISUI_DATA"] = sys.argv[1]
    from shisui.cli.installation import open_installation

    open_installation()
    from shisui.apps.sensors.models import Channel
    from shisui.apps.sensors.storage.database import store

    if not Channel.objects.exists():
        fill(int(float(sys.argv[2] if len(sys.argv) == 3 else 50) * 1e6))
        add_fast_readings()
        add_places()
    print(f"{store().run('SELECT sum(count) FROM reading_hours')[0][0]:,} usable readings")
    measure()


if __name__ == "__main__":
    main()
