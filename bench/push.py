"""Times HTTP push against a real `shisui serve`: `python -m bench.push EMPTY_FOLDER [SECONDS]`.

One client sends each shape in turn and waits for each answer. The first request, which makes the channels, is timed
apart. CPU is that of all the server's processes, which shows the rate that an idle machine would reach (Linux only).
"""

import http.client
import json
import math
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

SHAPES = ((500, 10), (5000, 10), (10, 100), (1, 500), (20, 500), (1, 1))  # times and keys in a request
NAMES = ("temperature", "humidity")


def tokens() -> list[str]:
    from shisui.site.startup import open_installation

    open_installation()
    from shisui.apps.accounts.models import Organisation, User
    from shisui.apps.sensors.live.push import issue_token
    from shisui.apps.sensors.models import DataSource, Point, Site

    farm = Organisation.objects.create(name="示例养殖场", kind="enterprise")
    owner = User.objects.create(username="sample", role="enterprise", organisation=farm)
    site = Site.objects.create(enterprise=farm, name="示例鸡舍", kind="house")
    points = [Point.objects.create(site=site, name=f"{n}", code=f"110108020001{n + 1:06}") for n in range(len(SHAPES))]
    return [issue_token(DataSource.objects.create(point=at, name="示例", kind="push"), owner) for at in points]


def body(number: int, times: int, keys: int) -> bytes:
    rows = [
        {"ts": 1_700_000_000_000 + step * 10_000}
        | {f"{NAMES[key % 2]} {key}": round(25 + 5 * math.sin(step / 50 + key), 2) for key in range(keys)}
        for step in range(number * times, (number + 1) * times)
    ]
    return json.dumps(rows).encode()


def cpu_seconds(group: int) -> float:
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        ticks += int(fields[11]) + int(fields[12]) if int(fields[2]) == group else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def measure(port: int, group: int, token: str, times: int, keys: int, seconds: float) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def send(number: int) -> float:
        payload, start = body(number, times, keys), time.perf_counter()
        connection.request("POST", "/api/sensors/push", payload, {"Authorization": f"Bearer {token}"})
        answer = connection.getresponse().read()
        assert json.loads(answer).get("added") == times * keys, answer
        return time.perf_counter() - start

    first, cpu, wall, count = send(0), cpu_seconds(group), 0.0, 0
    while wall < seconds and count < 5000:  # within a source's allowance
        count += 1
        wall += send(count)
    readings, cpu = count * times * keys, cpu_seconds(group) - cpu
    print(
        f"{times:5} times x {keys:3} keys: {readings / wall:8,.0f} readings/s, {readings / cpu:8,.0f} a CPU second, "
        f"{count / wall:6.1f} requests/s, first request {first:.2f} s"
    )


def main() -> None:
    os.environ["SHISUI_DATA"] = sys.argv[1]
    made = tokens()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, "-m", "shisui", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as server:
        try:
            next(line for line in server.stdout if "is running at" in line)
            for token, shape in zip(made, SHAPES, strict=True):
                measure(port, server.pid, token, *shape, float(sys.argv[2]) if sys.argv[2:] else 10)
        finally:
            os.killpg(server.pid, signal.SIGINT)


if __name__ == "__main__":
    main()
