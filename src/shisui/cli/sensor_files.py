"""Reading a sensor file without storing it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shisui.cli.output import remark
from shisui.engine.errors import InputError

if TYPE_CHECKING:
    from shisui.engine.readings.batch import Batch

_OPTIONS = {
    "table": "--table",
    "header_row": "--header-row",
    "name_columns": "--name",
    "date_order": "--date-order",
    "decimal": "--decimal",
}
_MOST_FAULTS = 100


def read(
    file: Annotated[Path, typer.Argument(help="Text, CSV, Excel, XML, JSON or Access.")],
    table: Annotated[str | None, typer.Option(help="A sheet, an Access table, or the path of the rows.")] = None,
    header_row: Annotated[int | None, typer.Option(help="The header's line, or 0 if there is none.")] = None,
    time: Annotated[list[str] | None, typer.Option(help="The time column; repeat it for date and time.")] = None,
    date_order: Annotated[str | None, typer.Option(help="dmy, mdy or ymd.")] = None,
    decimal: Annotated[str | None, typer.Option(help="The decimal mark: . or ,")] = None,
    zone: Annotated[
        str | None, typer.Option(help="The zone of the file's clock. Times are then printed in UTC.")
    ] = None,
    name: Annotated[list[str] | None, typer.Option(help="Split the rows by this column; may be repeated.")] = None,
    missing: Annotated[list[str] | None, typer.Option(help="Leave out this value; may be repeated.")] = None,
) -> None:
    """Print each number of a file with its column and time, as JSON Lines. Nothing is converted or stored."""
    from shisui.engine.readings.layouts.proposing import propose
    from shisui.engine.readings.layouts.reading import read_batches

    proposal = propose(
        file,
        table=table,
        header_row=header_row,
        time_columns=time,
        date_order=date_order,
        decimal=decimal,
        zone=zone,
        name_columns=name or [],
        unit_column=None if name else "",
        missing=missing or [],
    )
    for field, doubt in proposal.questions.items():
        if field in ("date_order", "decimal"):
            raise InputError(f"{doubt} Use {_OPTIONS[field]}.")
        remark(f"{doubt} See {_OPTIONS[field]}.")
    faults = 0
    for batch, _ in read_batches(file, proposal.layout, own_clock=zone is None):
        _print(batch, "" if zone is None else "Z")
        for line, reason in batch.faults[: max(_MOST_FAULTS - faults, 0)]:
            remark(f"Line {line}: {reason}")
        faults += len(batch.faults)
    if faults > _MOST_FAULTS:
        remark(f"In all, {faults:,} rows or values could not be read.")


def _print(batch: "Batch", zone: str) -> None:
    import polars as pl

    for series in batch.series:
        times = pl.Series(series.times).cast(pl.Datetime("ms")).dt.strftime(f"%Y-%m-%dT%H:%M:%S%.f{zone}")
        sys.stdout.write(pl.DataFrame({"column": series.key, "time": times, "value": series.raw}).write_ndjson())
