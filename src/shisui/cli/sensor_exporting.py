import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.options import day_in, new_file
from shisui.engine.errors import InputError


class Rows(StrEnum):
    READINGS = "readings"
    DAY = "day"
    MONTH = "month"


def export(
    channel: Annotated[
        list[int] | None, typer.Option(help="A channel's number, as in its address. Repeatable.")
    ] = None,
    point: Annotated[list[str] | None, typer.Option(help="A point's code, for all its channels. Repeatable.")] = None,
    since: Annotated[str, typer.Option(help="The first day.")] = "",
    until: Annotated[str, typer.Option(help="The last day.")] = "",
    rows: Annotated[Rows, typer.Option(help="Every reading, or summaries by day or month.")] = Rows.READINGS,
    output: Annotated[Path | None, typer.Option(help="Write a new .xlsx or .csv file instead.")] = None,
) -> None:
    """Print readings or summaries as CSV, of every channel unless some are named."""
    open_installation()
    from datetime import date

    from shisui.apps.sensors.monitoring import exporting
    from shisui.apps.sensors.monitoring.periods import days
    from shisui.engine.tables.writing import excel_bytes, write_csv

    period = days(day_in(since) or date.min, day_in(until) or date.max)
    if period.length <= 0:
        raise InputError("--until must not be before --since")
    table = exporting.table(exporting.named(channel or [], point or []), period, rows.value)
    if output is None:
        write_csv(sys.stdout.buffer, *table)
    elif output.suffix.lower() == ".csv":
        with new_file(output) as file:
            write_csv(file, *table)
    elif output.suffix.lower() == ".xlsx":
        with new_file(output) as file:
            file.write(excel_bytes(*table))
    else:
        raise InputError("the name after --output must end in .xlsx or .csv")
