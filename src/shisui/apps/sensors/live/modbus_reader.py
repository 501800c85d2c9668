"""Asks a connected Modbus client for runs of registers."""

import math
import time
from collections.abc import Iterator

from pymodbus import ModbusException
from pymodbus.client import ModbusTcpClient

from shisui.apps.sensors.live import registers
from shisui.apps.sensors.live.registers import Register
from shisui.engine.errors import InputError

LONGEST_POLL_SECONDS = 45
_GATEWAY_CODES = (10, 11)  # the gateway answers that the device behind it did not


class Reader:
    """One device's silence, or one wrong address, does not cost the other readings."""

    def __init__(self, client: ModbusTcpClient) -> None:
        self.faults: list[InputError] = []
        self._silent: set[int] = set()
        self._deadline = time.monotonic() + LONGEST_POLL_SECONDS
        self._requests = {
            registers.COILS: client.read_coils,
            registers.DISCRETE_INPUTS: client.read_discrete_inputs,
            registers.HOLDING: client.read_holding_registers,
            registers.INPUT: client.read_input_registers,
        }

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def read(self, run: list[Register]) -> Iterator[tuple[str, float]]:
        if run[0].unit in self._silent:
            return
        try:
            words = self._words(run)
        except (ModbusException, OSError):
            self._silent.add(run[0].unit)
            self.faults.append(
                InputError("Unit {unit} did not answer. Check its power, its ID and the protocol.", unit=run[0].unit)
            )
        except InputError as error:
            if len(run) == 1 or self.is_late:
                self.faults.append(error)
            else:
                yield from (pair for register in run for pair in self.read([register]))
        else:
            yield from self._values(run, words)

    def _words(self, run: list[Register]) -> list[int]:
        first = run[0]
        if self.is_late:
            raise InputError("Not all registers could be read in {limit} seconds.", limit=LONGEST_POLL_SECONDS)
        count = max(register.end for register in run) - first.address
        answer = self._requests[first.table](first.address, count=count, device_id=first.unit)
        if answer.isError():
            code = getattr(answer, "exception_code", 0)
            raise TimeoutError if code in _GATEWAY_CODES else _refused(first, code)
        words = [int(bit) for bit in answer.bits[:count]] if first.type == "bit" else list(answer.registers)
        if answer.function_code != first.table or len(words) != count:
            raise ModbusException("the answer is to another request")
        return words

    def _values(self, run: list[Register], words: list[int]) -> Iterator[tuple[str, float]]:
        for register in run:
            value = register.value(words[register.address - run[0].address : register.end - run[0].address])
            if math.isfinite(value):
                yield register.name, value
            else:
                self.faults.append(InputError("“{name}” holds no number. Check its byte order.", name=register.name))


def _refused(register: Register, code: int) -> InputError:
    return InputError(
        "The device refused to read “{name}” at address {address} (Modbus error {code}).",
        name=register.name,
        address=f"0x{register.address:04X}",
        code=code,
    )
