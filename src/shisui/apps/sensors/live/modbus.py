"""Polls Modbus devices over TCP. It only ever reads."""

import logging
import time
from collections import defaultdict
from contextlib import closing
from typing import Any

import numpy as np
from django import forms
from django.utils.translation import gettext_lazy as _
from pymodbus import FramerType
from pymodbus.client import ModbusTcpClient

from shisui.apps.sensors.connectors import Connector
from shisui.apps.sensors.live.hosts import HostForm, checked_addresses, unreachable
from shisui.apps.sensors.live.modbus_reader import Reader
from shisui.apps.sensors.live.receiving import store
from shisui.apps.sensors.live.registers import Register, neighbours, parse
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.monitoring import periods
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Batch, Fault, Series

ANSWER_SECONDS = 3.0
LONGEST_BURST_SECONDS = 30

logging.getLogger("pymodbus").setLevel(logging.CRITICAL)  # its errors are shown on the source instead


class ModbusForm(HostForm):
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535, initial=502)
    framing = forms.ChoiceField(
        label=_("Protocol of the gateway"),
        choices=[("socket", "Modbus TCP"), ("rtu", _("RTU over TCP (a transparent serial gateway)"))],
    )
    unit = forms.IntegerField(label=_("Unit ID (slave address)"), min_value=0, max_value=255, initial=1)
    numbering = forms.ChoiceField(
        label=_("How the manual numbers its registers"),
        choices=[
            ("plc", _("The first is 40001, or is written 0x0000")),
            ("zero", _("The first is 0")),
            ("one", _("The first is 1")),
        ],
    )
    registers = forms.CharField(
        label=_("Registers"),
        max_length=50_000,
        widget=forms.Textarea(
            {"rows": 6, "placeholder": "湿度 40001\n温度 0x0001 int16\n溶解氧 30003 float CDAB unit=2"}
        ),
        help_text=_(
            "One a line: a name, the address, then if needed a type (int16, uint16, int32, uint32, float), a byte "
            "order (ABCD, CDAB) and unit=2 for another device. Scale the values afterwards with a formula, "
            "such as x/10."
        ),
    )
    samples = forms.IntegerField(
        label=_("Samples each time"),
        min_value=1,
        max_value=600,
        initial=1,
        help_text=_("More than 1 only for a value that changes fast."),
    )
    gap_ms = forms.IntegerField(label=_("Milliseconds between samples"), min_value=50, max_value=30_000, initial=1000)

    def clean(self) -> None:
        super().clean()
        options = self.cleaned_data
        if options.keys() >= {"registers", "numbering", "unit"}:
            try:
                _registers(options)
            except InputError as error:
                self.add_error("registers", explain(error))
        if (options.get("samples", 1) - 1) * options.get("gap_ms", 0) > LONGEST_BURST_SECONDS * 1000:
            message = _("The samples must fit in %(most)d seconds. For more, read the source more often.")
            self.add_error("samples", message % {"most": LONGEST_BURST_SECONDS})


def poll(source: DataSource) -> None:
    """Fails only if nothing could be read: a failure slows the polling, which the sound probes must not suffer."""
    runs = neighbours(_registers(source.options))
    found: dict[str, list[tuple[int, float]]] = defaultdict(list)
    with closing(_connected(source)) as client:
        reader, start = Reader(client), time.monotonic()
        for sample in range(source.options["samples"]):
            time.sleep(max(0.001, start + sample * source.options["gap_ms"] / 1000 - time.monotonic()))
            for name, value in (pair for run in runs for pair in reader.read(run)):
                found[name].append((periods.now(), value))
            if not found or reader.is_late:
                break
    series = [
        Series(name, np.array([at for at, _value in rows], np.int64), np.array([value for _at, value in rows]))
        for name, rows in found.items()
    ]
    if not series:
        raise reader.faults[0]
    store(source, Batch(series, [Fault(0, reason) for reason in dict.fromkeys(map(str, reader.faults))]))


CONNECTOR = Connector(ModbusForm, poll=poll)


def _registers(options: dict[str, Any]) -> list[Register]:
    if not (listed := parse(options["registers"], options["numbering"], options["unit"])):
        raise InputError("Write a name and then one address, such as “温度 40001”.")
    return listed


def _connected(source: DataSource) -> ModbusTcpClient:
    port, framer = source.options["port"], FramerType(source.options["framing"])
    for address in checked_addresses(source):
        # No retries: an RTU answer does not name its request, so a late one would pass for the next registers'.
        client = ModbusTcpClient(address, port=port, framer=framer, timeout=ANSWER_SECONDS, retries=0)
        if client.connect():
            return client
    raise unreachable(source)
