import struct
from contextlib import suppress
from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.errors import InputError
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.formulas import parse

quick = settings(max_examples=150)


def worked(formula, *raw):
    return list(parse(formula)(np.array(raw, float)))


def about(*values):
    return pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    "typed",
    [
        "(x-4)*6.25",
        "y=(x-4)*6.25",
        "Ｙ ＝（Ｘ－４）×６．２５",
        "f(x) = 6.25(x − 4)",
        "y=f(x)=[x-4]÷0.16",
        "=6.25x-25",
        "(x-04)*2。5^2",
        "(X-4)*2.5²",
        "current（x，0，100）",
        "scale(x, 4, 0x14, 0, 1e2)",
    ],
)
def test_a_formula_is_read_as_people_type_it(typed):
    assert worked(typed, 4, 12, 20) == about(0, 50, 100)


def test_powers_bind_as_in_mathematics():
    assert worked("-x^2 + 2^x^2 + 2x^2", 3) == [-9 + 512 + 18]


def test_a_signed_register_gives_a_temperature_below_zero():
    convert = conversion("y=int16(x)*0.1", "℃", "air_temperature")
    assert list(convert(np.array([65486.0, 280, -50]))) == [-5.0, 28.0, -5.0]


def test_scaling_does_not_push_a_value_past_its_range():
    assert conversion("x*0.1", "", "humidity")(np.array([3.0]))[0] == 0.3


def test_converting_leaves_the_raw_values_alone():
    raw = np.array([50.0])
    conversion("", "°F", "air_temperature")(raw)
    assert raw[0] == 50


def test_a_broken_loop_gives_no_value():
    assert worked("current(x, -40, 80)", 0, 3.5, 3.9, 20.4, 22) == about(nan, nan, -40, 80, nan)
    assert worked("voltage(x, 1, 5, 0, 14)", 0, 3) == about(nan, 7)


@pytest.mark.parametrize(
    ("formula", "raw"),
    [("1/x", 0), ("ln(x)", -1), ("9^9^9^x", 9), ("int16(x)", 65536), ("int16(x)", 1.5), ("bits(x, -1)", 3)],
)
def test_what_cannot_be_worked_out_is_not_a_number(formula, raw):
    assert worked(formula, raw) == about(nan)


def test_bits_and_rounding():
    assert worked("bits(x, 4, 4)", 0xA5) == [10]
    assert worked("bits(x, 2)", 4, 3) == [1, 0]
    assert worked("round(x)", 2.5, -2.5) == [3, -3]


@quick
@given(st.binary(min_size=4, max_size=4))
def test_registers_agree_with_struct(four):
    raw = int.from_bytes(four)
    [real] = struct.unpack(">f", four)
    assert worked("float32(x)", raw) == about(real if np.isfinite(real) else nan)
    assert worked("int32(x)", raw) == [int.from_bytes(four, signed=True)]
    assert worked("swapwords(x)", raw) == [int.from_bytes(four[2:] + four[:2])]
    assert worked("int32(swapbytes(swapwords(x)))", raw) == [int.from_bytes(four, "little", signed=True)]
    assert worked("int16(swapbytes(x))", raw >> 16) == [int.from_bytes(four[:2], "little", signed=True)]


@pytest.mark.parametrize(
    ("formula", "text", "value"),
    [
        ("hex(x)", "0x01F4", 500),
        ("hex(x)", "1f4H", 500),
        ("hex(x)", "1E10", 0x1E10),
        ("int16(hex(x, 3, 2))/10", "01 03 02 FF CE 78 20", -5),
        ("hex(x, 3, 2)", "01 03 02 FF", nan),
        ("hex(x, 1, 1)", "1 3 2 F", nan),
        ("hex(x)", "-10", nan),
        ("hex(x)", "offline", nan),
        ("hex(x)", "", nan),
        ("number(x)", "-3.5℃", -3.5),
        ("number(x)", "－３．５", -3.5),
        ("number(x, 2)", "T=21.5;H=60", 60),
        ("number(x)", "--", nan),
    ],
)
def test_text_is_read(formula, text, value):
    assert parse(formula).reads_text
    assert list(parse(formula)(np.array([nan]), [text])) == about(value)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("__import__('os')", "not known"),
        ("x.real", "not known"),
        ("t*0.1", "not known"),
        ("0.1", "must use x"),
        ("y=", "must use x"),
        ("x*0,1", "point for decimals"),
        ("x 10", "cannot be read"),
        ("x+", "cannot be read"),
        ("x/2pi", "two ways"),
        ("log(x)", "natural"),
        ("(x", "pair up"),
        ("current(x)", r"current\(x, 0, 100\)"),
        ("hex(x+1)", "hex"),
        ("(" * 13 + "x" + ")" * 13, "nest"),
        ("x" + "+1" * 100, "200 characters"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse(typed)


PIECES = [*"x()+-*/^,.019e ", "x", "1e308", "0x", "hex(x", "number(x", "bits(", "int16(", "round(", "float32(", "pi"]


@quick
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(PIECES), max_size=12).map("".join)), st.floats())
def test_any_text_is_refused_or_gives_one_number_a_reading(typed, raw):
    with suppress(InputError):
        values = parse(typed)(np.array([raw, 1]), ["0A", "?"])
        assert values.shape == (2,)
        assert not np.isinf(values).any()


def _combined(parts):
    signs = {"+": np.add, "-": np.subtract, "×": np.multiply}
    return st.builds(
        lambda a, sign, b: (f"({a[0]}{sign}{b[0]})", signs[sign](a[1], b[1])),
        parts,
        st.sampled_from(list(signs)),
        parts,
    )


@quick
@given(st.recursive(st.sampled_from([("x", 3.0), ("2", 2.0), ("-0.5", -0.5)]), _combined, max_leaves=8))
def test_arithmetic_gives_the_value_that_it_was_built_with(built):
    assert worked(f"x+{built[0]}", 3) == about(3 + built[1])
