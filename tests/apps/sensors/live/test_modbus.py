import asyncio
import re
import threading
from contextlib import contextmanager

import pytest
from django.urls import reverse
from pymodbus import FramerType
from pymodbus.server import ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice

from shisui.apps.sensors.live import modbus
from shisui.apps.sensors.pulling import schedule
from shisui.engine.errors import InputError
from tests.apps.sensors.live.devices import filled, stored
from tests.support.commands import free_port
from tests.support.sensors import binding, channel, point, source

pytestmark = pytest.mark.django_db
HOLDING = [65486, 612, 0x3333, 0x41BB, 1, 2, 0x7FC0, 0]


@contextmanager
def serving(port, holding=HOLDING, framing="socket"):
    """Yields the requests that the device gets."""
    requests, loop = [], asyncio.new_event_loop()
    bits = [SimData(0, values=[False, True] * 8, datatype=DataType.BITS)]
    words = [[SimData(0, values=values, datatype=DataType.REGISTERS)] for values in (holding, [7])]

    def note(sending, pdu):
        if not sending:
            requests.append((pdu.function_code, pdu.address, pdu.count))
        return pdu

    async def start():
        server = ModbusTcpServer(
            SimDevice(1, (bits, bits, *words)),
            address=("127.0.0.1", port),
            framer=FramerType(framing),
            ignore_missing_devices=True,
            trace_pdu=note,
        )
        await server.serve_forever(background=True)
        return server

    thread = threading.Thread(target=loop.run_forever)
    server = loop.run_until_complete(start())
    thread.start()
    try:
        yield requests
    finally:
        asyncio.run_coroutine_threadsafe(server.shutdown(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def device(registers, **typed):
    made = source(kind="modbus")
    options = {"host": "127.0.0.1", "port": free_port(), "framing": "socket", "numbering": "plc"}
    assert filled(made, registers=registers, **options | typed).errors == {}
    made.port = made.options["port"]
    return made


@pytest.mark.parametrize("framing", ["socket", "rtu"])
def test_many_channels_are_read_once_and_neighbours_together(framing):
    listed = "a 40001\nb 40002 uint16\nc 40003 float CDAB\nd 40005 uint32 ABCD\ne 30001\nf 00002\ng 10001"
    polled = device(listed, framing=framing)
    with serving(polled.port, framing=framing) as requests:
        modbus.poll(polled)
    assert [stored(polled, key) for key in "abcdefg"] == [[-50], [612], [23.4], [65538], [7], [1], [0]]
    assert requests == [(1, 1, 1), (2, 0, 1), (3, 0, 6), (4, 0, 1)]


@pytest.mark.parametrize(("kind", "formula"), [("", "x*0.1"), ("uint16", "int16(x)*0.1")])
def test_a_signed_register_of_65486_scaled_by_a_tenth_is_minus_five(kind, formula):
    polled = device(f"温度 40001 {kind}")
    binding(channel(polled.point), "温度", polled, formula=formula)
    with serving(polled.port):
        modbus.poll(polled)
    assert stored(polled, "温度") == [-5.0]


def test_one_channel_is_read_many_times():
    polled = device("a 40002", samples=5, gap_ms=50)
    with serving(polled.port):
        modbus.poll(polled)
    assert stored(polled, "a") == [612] * 5
    assert "samples" in filled(polled, samples=600, gap_ms=1000).errors


def test_a_restart_in_the_middle_keeps_what_was_read():
    polled = device("a 40001", samples=600, gap_ms=50)
    with pytest.raises(InputError, match="No connection"):
        modbus.poll(polled)
    server = serving(polled.port, [1])
    server.__enter__()
    stopping = threading.Timer(1, server.__exit__, [None] * 3)
    stopping.start()
    modbus.poll(polled)
    assert "did not answer" in str(polled.imports.get().faults)
    stopping.join()
    before = stored(polled, "a")
    filled(polled, samples=1)
    with serving(polled.port, [2]):
        modbus.poll(polled)
    assert (set(before), stored(polled, "a")) == ({1}, [*before, 2])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x 40009", "“x” at address 0x0008"),
        ("x 40007 float ABCD", "holds no number"),
        ("x 40001 unit=9", "Unit 9|refused"),
    ],
)
def test_one_bad_register_does_not_cost_the_others(line, cause, monkeypatch):
    monkeypatch.setattr(modbus, "ANSWER_SECONDS", 1)
    polled = device(f"a 40008\n{line}")
    with serving(polled.port):
        modbus.poll(polled)
    assert re.search(cause, str(polled.imports.get().faults))
    assert (stored(polled, "a"), stored(polled, "x")) == ([0], [])


def test_only_an_administrator_can_name_a_private_host():
    polled = device("a 40001")
    assert "host" in filled(polled, "enterprise", port=free_port()).errors
    assert "host" in filled(polled, host="tcp://localhost:502").errors
    assert filled(polled, "enterprise", host="localhost").is_valid()
    with serving(polled.port) as requests, pytest.raises(InputError, match="private address"):
        modbus.poll(polled)
    assert requests == []


def test_a_source_added_on_the_page_is_read_by_the_schedule(client_as):
    port, at = free_port(), point()
    typed = {
        "name": "示例网关",
        "interval_seconds": 10,
        "host": "localhost",
        "port": port,
        "framing": "socket",
        "unit": 1,
    }
    typed |= {"numbering": "zero", "registers": "a 1", "samples": 1, "gap_ms": 1000}
    client_as("administrator").post(reverse("sensor-source-add", args=[at.pk]) + "?kind=modbus", typed)
    polled = schedule.due_sources().get()
    assert schedule.claim(polled.pk, "worker")
    with serving(port):
        assert schedule.poll_claimed(polled, "worker") == ""
    assert stored(polled, "a") == [612]
