import json
import os
import signal
import subprocess
import sys

import pytest
from django.db import OperationalError

from shisui.apps.sensors.live import receiving, subscriber
from shisui.apps.sensors.live.subscriptions import Subscriptions
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.monitoring import periods
from tests.apps.sensors.live.devices import eventually, filled, stored
from tests.apps.sensors.live.mosquitto import USER, Mosquitto
from tests.support.sensors import binding, channel, source

START = 1_767_225_600_000


@pytest.fixture
def broker(tmp_path):
    running = Mosquitto(tmp_path)
    running.start()
    yield running
    running.stop()


@pytest.fixture
def worker(transactional_db, monkeypatch):
    monkeypatch.setattr(subscriber, "RETRY_SECONDS", (0.1,))
    subscriptions = Subscriptions()
    subscriptions.until = lambda condition: eventually(lambda: subscriptions.tend() or condition())
    yield subscriptions
    subscriptions.close()


def listening(broker, topic="farm/data", **typed):
    made = source(kind="mqtt")
    options = {"host": "127.0.0.1", "port": broker.port, "username": USER["username"], "secret": USER["password"]}
    assert filled(made, topic=topic, **options | typed).errors == {}
    return made


def timed(numbers):
    return [json.dumps({"ts": START + n * 1000, "n": n}) for n in numbers]


def test_an_untimed_message_is_scaled_by_the_formula_and_stamped_on_arrival(broker, worker):
    farm = listening(broker)
    binding(channel(farm.point), "Te", farm, formula="x/10")
    binding(channel(farm.point, "pH", "ph", 0, 14), "Ph", farm, formula="x/10")
    worker.until(lambda: broker.count("SUBACK"))
    sent = periods.now()
    broker.publish("farm/data", '{"Te":280,"Ph":74}')
    eventually(lambda: stored(farm, "Ph"))
    assert (stored(farm, "Te"), stored(farm, "Ph")) == ([28], [7.4])
    assert sent <= stored(farm, "Te", "time")[0] <= periods.now()


def test_wildcards_tell_devices_apart_and_a_retained_value_is_not_new(broker, worker):
    broker.publish("farm/1/data", '{"n":99}', retain=True)
    broker.publish("farm/2/data", *timed([5]), retain=True)
    farm = listening(broker, "farm/+/#")
    worker.until(lambda: broker.count("SUBACK"))
    broker.publish("farm/1/data", *(f'{{"n":{n}}}' for n in range(100)))
    broker.publish("farm/1/ph", "7.1")
    eventually(lambda: stored(farm, "farm/1/ph"))
    assert (stored(farm, "1/data.n"), stored(farm, "2/data.n")) == (list(range(100)), [5])


def test_a_poison_message_is_reported_and_blocks_nothing(broker, worker):
    farm = listening(broker)
    worker.until(lambda: broker.count("SUBACK"))
    broker.publish("farm/data", *[b"\xff\xfe\0", '{"n":'] * 15, *timed([1]))
    eventually(lambda: broker.count("Received PUBACK") == 31)
    assert stored(farm, "n") == [1]
    assert "Topic “farm/data”: The message's JSON is broken" in str(farm.imports.get().faults)


def test_nothing_is_acknowledged_until_it_is_stored(broker, worker, monkeypatch):
    def fail(*_):
        raise OperationalError("disk full")

    farm = listening(broker)
    worker.until(lambda: broker.count("SUBACK"))
    with monkeypatch.context() as patch:
        patch.setattr(receiving, "take", fail)
        broker.publish("farm/data", *timed([1]))
        eventually(lambda: "could not be stored" in DataSource.objects.get().fault)
        assert broker.count("Received PUBACK") == 0
    eventually(lambda: stored(farm, "n") == [1])


def test_one_worker_subscribes_and_follows_edits_and_pauses(broker, worker):
    farm, other = listening(broker), Subscriptions()
    worker.until(lambda: broker.count("SUBACK"))
    other.tend()
    filled(farm, topic="new/data")
    worker.until(lambda: broker.count("Sending SUBACK") == 2)
    DataSource.objects.update(paused=True)
    worker.until(lambda: DataSource.objects.get().due_at is None)
    broker.publish("farm/data", *timed([1]))
    broker.publish("new/data", *timed([2]))
    assert (broker.count("Sending SUBACK"), stored(farm, "n")) == (2, [])
    DataSource.objects.update(paused=False)
    eventually(lambda: other.tend() or stored(farm, "n"))
    other.close()
    assert stored(farm, "n") == [2]


def test_faults_of_the_connection_are_shown_until_it_is_mended(broker, worker):
    farm = listening(broker, secret="wrong")

    def expect(fault, **typed):
        assert filled(farm, **typed).is_valid()
        worker.until(lambda: fault in DataSource.objects.get().fault)

    expect("refused the connection")
    expect("closed the connection", port=broker.tls_port, secret=USER["password"])
    expect("certificate is not trusted", tls=True, secret=USER["password"])
    expect("mismatch", certificate=broker.certificate)
    filled(farm, host="localhost", secret=USER["password"])
    worker.until(lambda: broker.count("SUBACK") and DataSource.objects.get().fault == "")
    broker.publish("farm/data", *timed([1]))
    eventually(lambda: stored(farm, "n") == [1])


def test_an_enterprise_can_neither_name_a_private_broker_nor_widen_an_administrators(broker, worker):
    farm = listening(broker)
    assert filled(farm, "enterprise", topic="#").errors.keys() == {"host"}
    assert filled(farm, topic="farm/#/data").errors.keys() == {"topic"}
    assert filled(farm, "enterprise", host="localhost").is_valid()
    worker.until(lambda: "private address" in DataSource.objects.get().fault)
    assert broker.count("CONNACK") == 0


def test_nothing_is_lost_when_the_broker_restarts_and_the_worker_is_killed(broker, shisui):
    def python(code):
        opening = "from shisui.site.startup import open_installation; open_installation()\n"
        environment = shisui.environment
        environment.pop("DJANGO_SETTINGS_MODULE", None)
        return subprocess.check_output([sys.executable, "-c", opening + code], env=environment, text=True)

    def send_backlog(server, first):
        """Returns while the worker is part of the way through it."""
        os.killpg(server.pid, signal.SIGSTOP)
        broker.publish("a", *timed(range(first, first + 1000)))
        os.killpg(server.pid, signal.SIGCONT)
        eventually(lambda: broker.count("Received PUBACK") > first + 40, 60)

    options = {"host": "127.0.0.1", "port": broker.port, "topic": "a", "username": USER["username"]}
    setup = {"kind": "mqtt", "options": options, "secret": USER["password"], "is_trusted": True}
    python(f"from tests.support.sensors import source; source(**{setup})")
    with shisui.serving() as server:
        eventually(lambda: broker.count("SUBACK"), 90)
        send_backlog(server, 0)
        broker.stop()
        broker.start()
        send_backlog(server, 1000)
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
    assert broker.count("Received PUBACK") < 2000
    python(
        "from shisui.apps.sensors.models import DataSource; DataSource.objects.update(due_at=None)"
    )  # its lease ends
    broker.publish("a", *timed([2000]))
    with shisui.serving():
        eventually(lambda: broker.count("Received PUBACK") >= 2001, 90)
    values = python("from tests.apps.sensors.live.devices import stored; print(stored(1, 'n'))")
    assert json.loads(values) == list(range(2001))
