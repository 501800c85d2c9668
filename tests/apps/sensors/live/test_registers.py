import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.sensors.live.registers import neighbours, parse
from shisui.engine.errors import InputError


@pytest.mark.parametrize(
    ("line", "numbering", "expected"),
    [
        ("温度 40001", "plc", ("温度", 1, 3, 0, "int16", "")),
        ("1号 温度，４０００１０，UINT16", "plc", ("1号 温度", 1, 3, 9, "uint16", "")),
        ("DO\t30003\tFloat\tCDAB\tunit=2", "plc", ("DO", 2, 4, 2, "float", "cdab")),
        ("风机 00001", "plc", ("风机", 1, 1, 0, "bit", "")),
        ("门 10002", "plc", ("门", 1, 2, 1, "bit", "")),
        ("pH 0x0010", "one", ("pH", 1, 3, 16, "int16", "")),
        ("pH 001AH 输入", "plc", ("pH", 1, 4, 26, "int16", "")),
        ("pH 5 fc04", "zero", ("pH", 1, 4, 5, "int16", "")),
        ("pH 5", "one", ("pH", 1, 3, 4, "int16", "")),
    ],
)
def test_addresses_as_manuals_write_them(line, numbering, expected):
    assert parse(f"\n{line}\r\n", numbering, 1) == [expected]


@pytest.mark.parametrize(
    ("text", "numbering", "cause"),
    [
        ("a 40001\nb 5", "plc", "Line 2.*from 0 or from 1"),
        ("a 40000", "plc", "no such address"),
        ("a 0", "one", "no such address"),
        ("a 0xFFFF float abcd", "zero", "no such address"),
        ("a 40001 input", "plc", "another kind"),
        ("a 03 1", "zero", "one address"),
        ("40001", "plc", "one address"),
        ("a 40001 float", "plc", "byte order"),
        ("a 40001 double", "plc", "unknown"),
        ("a 00001 int16", "plc", "one bit"),
        ("a 40001\na 40002", "plc", "Two registers"),
    ],
)
def test_a_doubtful_line_is_refused(text, numbering, cause):
    with pytest.raises(InputError, match=cause):
        parse(text, numbering, 1)


@given(st.integers(-(2**31), 2**31 - 1), st.sampled_from(["ABCD", "CDAB", "BADC", "DCBA"]))
def test_each_byte_order_gives_the_number_back(number, order):
    named = dict(zip("ABCD", struct.pack(">i", number), strict=True))
    words = struct.unpack(">2H", bytes(named[letter] for letter in order))
    assert parse(f"a 40001 int32 {order}", "plc", 1)[0].value(words) == number


@given(st.lists(st.sampled_from(["a", "\n", "40001", "0x1", "1h", "٣", "float", "cdab", "coil", "unit=9"]) | st.text()))
def test_any_text_gives_real_addresses_or_a_clear_error(words):
    try:
        found = parse(" ".join(words), "plc", 1)
    except InputError:
        found = []
    assert all(0 <= register.address < register.end <= 65536 for register in found)


def test_only_neighbours_share_a_request():
    listed = parse("c 40004\na 40001\nb 40002 float abcd\ngap 40006\ninput 30005\nother 40005 unit=2", "plc", 1)
    assert [[each.name for each in run] for run in neighbours(listed)] == [
        ["a", "b", "c"],
        ["gap"],
        ["input"],
        ["other"],
    ]
