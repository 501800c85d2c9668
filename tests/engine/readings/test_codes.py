import pytest

from shisui.engine.errors import InputError
from shisui.engine.readings.codes import parse


@pytest.mark.parametrize(
    "typed",
    ["370783020001000012", "370783 02 0001 000012", "３７０７８３-02-0001-000012\u3000", "'370783020001000012"],
)
def test_a_code_is_read_as_typed(typed):
    assert parse(typed) == ("370783", "02", 1, 12)
    assert str(parse(typed)) == "370783020001000012"


def test_a_city_with_no_counties_stands_for_one():
    assert parse("441900010001000001").region == "441900"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3.70783E+17", "Excel"),
        ("370783020001000000", "Excel"),
        ("37078302000100001", "18 digits"),
        ("37078302000100001X", "18 digits"),
        ("999999020001000012", "not the division code"),
        ("370700020001000012", "wider than a county"),
        ("370783090001000012", "network type"),
    ],
)
def test_a_bad_code_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse(typed)
