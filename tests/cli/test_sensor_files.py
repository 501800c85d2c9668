from tests.support.commands import Shisui
from tests.support.sensor_files import saved


def test_an_ambiguous_file_is_read_once_the_named_option_is_given(tmp_path):
    shisui = Shisui(tmp_path / "data")
    path = saved(
        tmp_path, "Time,Device,T\n04/08/2021 08:00,a,1.5\n04/08/2021 09:00,b,-9999\n04/08/2021 10:00,b,2\n?!,b,1\n"
    )
    assert "--date-order" in shisui("sensors", "read", path, status=1).stderr
    assert "Line 5" in (plain := shisui("sensors", "read", path, "--date-order", "dmy")).stderr
    assert '{"column":"T","time":"2021-08-04T09:00:00","value":-9999.0}' in plain.stdout
    options = ("--date-order", "mdy", "--zone", "+08:00", "--name", "Device", "--missing", "-9999")
    assert shisui.rows("sensors", "read", path, *options) == [
        {"column": "a / T", "time": "2021-04-08T00:00:00Z", "value": 1.5},
        {"column": "b / T", "time": "2021-04-08T02:00:00Z", "value": 2},
    ]
    assert not shisui.folder.exists()
