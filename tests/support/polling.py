"""Sample logs, and polled sources that read them."""

from datetime import datetime, timedelta

from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping.bindings import bind_proposed
from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.pulling.poller import poll_here
from shisui.apps.sensors.storage.queries import readings
from shisui.engine.readings.layouts.proposing import propose
from tests.support.sensors import source

HEADER = "时间,温度(℃)\n"


def moment(number):
    return datetime.fromisoformat("2026-03-05") + timedelta(minutes=number)


def value(number):
    return round(20 + number % 50 / 10, 1)


def values(*span):
    return [value(number) for number in range(*span)]


def lines(*span):
    return "".join(f"{moment(number)},{value(number)}\n" for number in range(*span))


def log(*span):
    return (HEADER + lines(*span)).encode()


def append(path, text):
    with path.open("ab") as file:
        file.write(text.encode())


def mapped(kind, secret="", **options):
    """As it is once a person has accepted what was proposed from its sample."""
    made = source(kind=kind, options=options, secret=secret, is_trusted=True)
    with connector_of(kind).sample(made) as path:
        bind_proposed(made, propose(path))
    return made


def stored(quantity="air_temperature"):
    channels = Channel.objects.filter(quantity=quantity)
    return [round(each.value, 2) for channel in channels for each in readings(channel.pk, 0, 2**42)]


def polled(made):
    """The temperatures after a poll that must succeed."""
    assert poll_here(made) == ""
    return stored()
