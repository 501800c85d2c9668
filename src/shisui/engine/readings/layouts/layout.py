"""How a source's table is arranged. Columns go by their headings, so a later file may move them."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.zones import DEFAULT_ZONE, checked_zone

DateOrder = Literal["ymd", "dmy", "mdy"]
DecimalMark = Literal[".", ","]
TimePart = Literal[
    "date", "epoch", "excel", "year", "month", "day", "day_of_year",
    "clock", "day_fraction", "hhmm", "hhmmss", "hour", "minute", "second", "zone",
]  # fmt: skip


class Layout(BaseModel):
    model_config = ConfigDict(extra="forbid")

    table: str = ""  # a sheet, an Access table, or the path of the rows in XML or JSON
    header_row: int = Field(1, ge=0)  # from 1; 0 where there is no header
    header_rows: int = Field(1, ge=1, le=5)  # how many rows are joined into the headings
    units_row: int = Field(0, ge=0)
    time_columns: list[str] = []
    time_parts: dict[str, TimePart] = {}  # what each time column holds; a "date" may have a time of day too
    date_order: DateOrder | None = None  # of dates that do not begin with a four-digit year
    zone: str = DEFAULT_ZONE  # of times that name none: Asia/Shanghai, UTC or +08:00
    decimal: DecimalMark = "."
    missing: list[str] = ["-9999", "-9999.9", "-99999", "-999", "-999.9", "-6999", "-7999"]
    name_columns: list[str] = []  # they say which device or quantity a row is about
    value_column: str = ""  # of a long table
    unit_column: str = ""

    # What the first file showed, by which a later one is checked.
    headings: list[str] = []
    units: dict[str, str] = {}  # of each column of values, or each key where there is a unit column
    written_zone: str = ""
    thousands: bool = False

    _checked_zone = field_validator("zone")(checked_zone)


def layout_of(fields: dict[str, Any]) -> Layout:
    try:
        return Layout.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
            raise cause from error
        raise InputError(
            "“{value}” cannot be the layout's {field}.", value=fault["input"], field=fault["loc"][0]
        ) from error


class Column(NamedTuple):
    key: str
    heading: str
    unit: str
    samples: list[str]


@dataclass
class Proposal:
    layout: Layout
    tables: list[str]
    headings: list[str]
    columns: list[Column]
    first_rows: list[list[str]]
    questions: dict[str, InputError]  # by the field of the layout that settles each

    @property
    def doubts(self) -> list[InputError]:
        return list(self.questions.values())
