"""Times the alarm checker and its pages: `python -m bench.alarms EMPTY_FOLDER [CHANNELS]`.

Sample gateways have 25 channels each, and a fifth of the channels have a rule. Last, a real `shisui serve` on the same
folder is sent breaches, and the time from the start of each push to its message in the inbox is taken.
"""

import os
import statistics
import subprocess
import sys
import time
import urllib.request
from datetime import timedelta

A_GATEWAY = 25
OLD_ALARMS = 2
PORT = 8391
PUSHES = 15


def fill(count: int) -> None:
    from django.utils import timezone

    from shisui.apps.accounts.models import Organisation, User
    from shisui.apps.sensors.models import Alarm, Binding, Channel, DataSource, Point, Rule, Site

    def make(model, rows):
        return model.objects.bulk_create([model(**row) for row in rows], 2000)

    gateways = range(count // A_GATEWAY)
    farms = make(Organisation, ({"name": f"示例渔场{n}", "kind": "enterprise"} for n in gateways[::10]))
    make(User, ({"username": f"farm-{n}", "role": "enterprise", "organisation": each} for n, each in enumerate(farms)))
    User.objects.create(username="administrator", role="administrator")
    sites = make(Site, ({"enterprise": farms[n // 10], "name": f"{n}号塘", "kind": "pond"} for n in gateways))
    points = make(Point, ({"site": site, "name": "示例测点", "code": f"{site.pk:018}"} for site in sites))
    sources = make(DataSource, ({"point": point, "name": "示例网关", "kind": "push"} for point in points))
    oxygen = {"quantity": "dissolved_oxygen", "low": 0, "high": 20}
    channels = make(Channel, ({"point": at, "name": f"DO{n}", **oxygen} for at in points for n in range(A_GATEWAY)))
    pairs = ((sources[n // A_GATEWAY], channel) for n, channel in enumerate(channels))
    make(Binding, ({"source": source, "key": channel.name, "channel": channel} for source, channel in pairs))
    make(Rule, ({"channel": channel, "low": 3} for channel in channels[::5]))
    past = dict.fromkeys(("began_at", "raised_at", "told_at", "ended_at"), timezone.now() - timedelta(days=9))
    make(Alarm, ({"kind": Alarm.Kind.PROBE, "channel": channel, **past} for channel in channels * OLD_ALARMS))


def report(channels: range, value: float) -> None:
    from shisui.apps.sensors.storage.database import HOUR, note_changes, store

    db, now = store(), int(time.time() * 1000)
    with db.writing():
        db.insert("readings", {"channel": list(channels), "time": now, "value": value, "binding": 0, "flags": 0})
        hour = {"channel": list(channels), "time": now - now % HOUR, "count": 1, "marked": 0}
        db.insert("reading_hours", hour, "ON CONFLICT DO NOTHING")
        note_changes(db, channels)


def timed(name: str, work) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{name}: {(time.perf_counter() - wall) * 1000:.0f} ms, CPU {(time.process_time() - cpu) * 1000:.0f} ms")


def time_checks(count: int) -> None:
    from django.urls import reverse

    from shisui.apps.sensors.alarms.checking import check
    from shisui.apps.sensors.models import Alarm, Watch

    def tell_all() -> None:
        while Alarm.objects.filter(due_at__isnull=False).exists():
            check()

    reverse("sensor-alarms")
    for name, channels, value in (
        ("every channel for the first time", count, 6),
        ("every channel", count, 6),
        ("a hundredth of the channels", count // 100, 6),
        ("100 breaches", 500, 2),
    ):
        report(range(1, channels + 1), value)
        timed(name, check)
    timed("the rest of their messages", tell_all)
    timed("nothing new", check)
    Watch.objects.filter(pk__gt=count - 50 * A_GATEWAY).update(silent_at=1)
    timed("50 gateways fall silent", check)
    timed("the rest of their messages", tell_all)
    print("open alarms:", Alarm.objects.filter(ended_at=None).count())


def time_pages() -> None:
    from django.test import Client

    from shisui.apps.accounts.models import User

    for name in ("farm-0", "administrator"):
        client = Client(headers={"host": "localhost"})
        client.force_login(User.objects.get(username=name), "django.contrib.auth.backends.ModelBackend")
        for page in ("alarms/", "alarms/?history=1", "rules/", "rules/sites/1/", "../api/sensors/alarms?show=all"):
            path = os.path.normpath(f"/sensors/{page}") + "/" * page.endswith("/")
            assert client.get(path).status_code == 200
            timed(f"{name} {path}", lambda client=client, path=path: client.get(path))


def time_delay() -> None:
    from shisui.apps.notify.models import Message
    from shisui.apps.sensors.live.push import issue_token
    from shisui.apps.sensors.models import DataSource

    delays = []
    command = [sys.executable, "-m", "shisui", "serve", "--port", str(PORT)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if "is running at" in line)
            time.sleep(8)
            for number, source in enumerate(DataSource.objects.all()[20 : 20 + PUSHES]):
                token = issue_token(source, source.point.site.enterprise.members.get())
                headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
                push = urllib.request.Request(f"http://127.0.0.1:{PORT}/api/sensors/push", b'{"DO0": 1.5}', headers)
                time.sleep(2 * number / PUSHES)  # at every point between two checks
                before, start = Message.objects.count(), time.perf_counter()
                urllib.request.urlopen(push).close()
                while Message.objects.count() == before:
                    assert time.perf_counter() - start < 60
                    time.sleep(0.02)
                delays.append(time.perf_counter() - start)
        finally:
            server.terminate()
    print(f"push to inbox: median {statistics.median(delays):.2f} s, longest {max(delays):.2f} s")


if __name__ == "__main__":
    os.environ["SHISUI_DATA"] = sys.argv[1]
    from shisui.site.startup import open_installation

    open_installation()
    size = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
    fill(size)
    time_checks(size)
    time_pages()
    time_delay()
