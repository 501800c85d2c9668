"""Modbus registers as a device's manual lists them, one a line: a name, an address, then words in any order."""

import re
import struct
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from shisui.engine.errors import InputError

MOST_REGISTERS = 500
Numbering = Literal["plc", "zero", "one"]
COILS, DISCRETE_INPUTS, HOLDING, INPUT = 1, 2, 3, 4  # the function codes that read them

_PLC_TABLES = {"0": COILS, "1": DISCRETE_INPUTS, "3": INPUT, "4": HOLDING}
_TABLES = {"coil": COILS, "discrete": DISCRETE_INPUTS, "holding": HOLDING, "input": INPUT}
_TABLES |= {"线圈": COILS, "离散": DISCRETE_INPUTS, "保持": HOLDING, "输入": INPUT}
_TABLES |= {f"fc{zero}{code}": code for code in _PLC_TABLES.values() for zero in ("", "0")}
_FORMATS = {"int16": "h", "uint16": "H", "int32": "i", "uint32": "I", "float": "f", "float32": "f"}
_ORDERS = ("abcd", "cdab", "badc", "dcba")
_ADDRESS = re.compile(r"0x(?P<hex>[0-9a-f]{1,4})|(?P<suffixed>[0-9a-f]{1,4})h|[0-9]{1,6}")
_UNIT = re.compile(r"unit=([0-9]{1,3})")
_LONGEST_NAME = 100
_MOST_IN_A_REQUEST = 32  # the protocol allows 125, but small devices have small buffers


class Register(NamedTuple):
    name: str
    unit: int
    table: int
    address: int  # as it is sent, from 0
    type: str
    order: str

    @property
    def end(self) -> int:
        return self.address + (2 if self.order else 1)

    def value(self, words: Sequence[int]) -> float:
        sent = struct.pack(f">{len(words)}H", *words)
        ordered = bytes(sent[self.order.index(letter)] for letter in "abcd") if self.order else sent
        (number,) = struct.unpack(">" + _FORMATS.get(self.type, "H"), ordered)
        return float(f"{number:.7g}" if isinstance(number, float) else number)  # 23.4, not 23.399999618


def parse(text: str, numbering: Numbering, unit: int) -> list[Register]:
    registers: dict[str, Register] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not (words := re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", line))):
            continue
        try:
            register = _register(words, numbering, unit)
            if registers.setdefault(register.name, register) is not register:
                raise InputError("Two registers are called “{name}”.", name=register.name)
        except InputError as error:
            raise InputError("Line {line} of the registers: {cause}", line=number, cause=error) from None
        if len(registers) > MOST_REGISTERS:
            raise InputError("A source can read {limit} registers at most.", limit=MOST_REGISTERS)
    return list(registers.values())


def neighbours(registers: list[Register]) -> list[list[Register]]:
    """Runs that one request can read. None spans a gap, since devices refuse addresses that they lack."""
    runs: list[list[Register]] = []
    for register in sorted(registers, key=lambda each: (each.unit, each.table, each.address)):
        run = runs[-1] if runs else []
        if (
            run
            and (run[0].unit, run[0].table) == (register.unit, register.table)
            and register.address <= run[-1].end
            and register.end - run[0].address <= _MOST_IN_A_REQUEST
        ):
            run.append(register)
        else:
            runs.append([register])
    return runs


def _register(words: list[str], numbering: Numbering, unit: int) -> Register:
    lower = [word.lower() for word in words]
    place = max((n for n, word in enumerate(lower) if n and _ADDRESS.fullmatch(word)), default=0)
    name = " ".join(words[:place])
    # A second number may be a function code or a count, so it is not taken for part of the name.
    if not place or len(name) > _LONGEST_NAME or any(map(_ADDRESS.fullmatch, lower[1:place])):
        raise InputError("Write a name and then one address, such as “温度 40001”.")
    table, kind, order = 0, "", ""
    for word in lower[place + 1 :]:
        if word in _TABLES and not table:
            table = _TABLES[word]
        elif word in _FORMATS and not kind:
            kind = word
        elif word in _ORDERS and not order:
            order = word
        elif (stated := _UNIT.fullmatch(word)) and int(stated[1]) <= 255:
            unit = int(stated[1])
        else:
            raise InputError("“{word}” is unknown here, or says something twice.", word=word[:40])
    table, address = _place(lower[place], table, numbering)
    return _checked(Register(name, unit, table, address, kind, order))


def _place(written: str, table: int, numbering: Numbering) -> tuple[int, int]:
    if not written.isdecimal():
        return table or HOLDING, int(written.removesuffix("h"), 16)
    if numbering != "plc":
        return table or HOLDING, int(written) - (numbering == "one")
    if len(written) < 5 or written[0] not in _PLC_TABLES:
        raise InputError(
            "“{address}” could count from 0 or from 1. Choose how the manual numbers its registers.", address=written
        )
    if table not in (0, _PLC_TABLES[written[0]]):
        raise InputError("“{address}” belongs to another kind of register than the line says.", address=written)
    return _PLC_TABLES[written[0]], int(written[1:]) - 1


def _checked(register: Register) -> Register:
    if register.address < 0 or register.end > 0x10000:
        raise InputError("There is no such address in the chosen numbering.")
    if register.table in (COILS, DISCRETE_INPUTS):
        if register.type or register.order:
            raise InputError("A coil or discrete input is one bit, and takes no type.")
        return register._replace(type="bit")
    kind = register.type or "int16"  # signed, so that a frost does not read as 6548.6 degrees
    if kind.endswith("16") == bool(register.order):
        raise InputError("A 32-bit value, and no other, needs its byte order: ABCD, CDAB, BADC or DCBA.")
    return register._replace(type=kind)
