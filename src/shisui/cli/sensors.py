from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.options import content_of
from shisui.cli.output import print_rows, progress_bar, remark
from shisui.cli.sensor_mappings import mappings
from shisui.engine.errors import InputError

if TYPE_CHECKING:
    from shisui.apps.sensors.models import DataSource, Import

commands = typer.Typer()
sensors = typer.Typer(help="Read, import and keep farm sensor data.", no_args_is_help=True)
commands.add_typer(sensors, name="sensors")
sensors.add_typer(mappings, name="mapping")


@sensors.command("import")
def import_readings(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="All laid out alike.")],
    point: Annotated[str, typer.Option(help="The 18-digit code of the collection point.")],
    source: Annotated[str, typer.Option(help="Whose mapping to use or make. Otherwise the first file's name.")] = "",
    mapping: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A mapping's TOML file.")] = None,
    table: Annotated[str, typer.Option(help="The sheet or table, where a file has several.")] = "",
    zone: Annotated[str, typer.Option(help="Of times that name none, such as Asia/Shanghai or UTC.")] = "",
) -> None:
    """Store the readings of files. Importing one again adds nothing. Prints what became of each, as JSON Lines."""
    open_installation()
    from shisui.apps.sensors.mapping.bindings import doubts_of
    from shisui.apps.sensors.mapping.files import MAX_FILE_BYTES
    from shisui.apps.sensors.storage.preparing import source_for

    stated = {name: value for name, value in (("table", table), ("zone", zone)) if value}
    written = content_of(mapping, MAX_FILE_BYTES) if mapping else None
    into = source_for(point, source or files[0].stem, files[0], written, stated)
    for file in files:
        _report(_import(into, file))
    for doubt in doubts_of(into).values():
        remark(f"{doubt} Confirm or change it on the source's page.")


@sensors.command("list")
def list_channels() -> None:
    """Print each collection point with its channels, as JSON Lines."""
    open_installation()
    from shisui.apps.sensors.models import Point
    from shisui.apps.sensors.monitoring.periods import moment_of
    from shisui.apps.sensors.storage.queries import span

    for point in Point.objects.select_related("site__enterprise").prefetch_related("channels").iterator(500):
        channels = [
            {"id": channel.pk, "name": channel.name, "quantity": channel.quantity, "unit": channel.unit}
            | dict(zip(("first", "last"), map(moment_of, times) if times else (None, None), strict=True))
            for channel in point.channels.all()
            for times in [span(channel.pk)]
        ]
        place = {"enterprise": point.site.enterprise.name, "site": point.site.name, "point": point.name}
        print_rows([{"code": point.code, **place, "channels": channels}])


@sensors.command()
def prune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would go, and delete nothing.")] = False,
) -> None:
    """Delete the readings that a site's or an enterprise's rule no longer keeps. Hourly summaries stay."""
    open_installation()
    from shisui.apps.sensors.storage import retention

    deleted = retention.prune(dry_run=dry_run)
    print_rows({"rule": name, "readings": number} for name, number in deleted.items())
    remark(f"Readings {'that would be ' if dry_run else ''}deleted: {deleted.total():,}.")


def _import(source: "DataSource", file: Path) -> "Import":
    from shisui.apps.sensors.storage.importing import import_file

    with progress_bar() as bar:
        task = bar.add_task(file.name, total=None)
        try:
            return import_file(source, file, file.name, lambda tally: bar.update(task, completed=tally.total))
        except InputError as error:
            raise InputError("{file}: {cause}", file=file.name, cause=error) from error


def _report(result: "Import") -> None:
    for line, reason in result.faults:
        remark(f"{result.name}, line {line}: {reason}" if line else f"{result.name}: {reason}")
    counts = {
        name: getattr(result, name) for name in ("added", "repeated", "conflicting", "out_of_range", "unreadable")
    }
    print_rows([{"file": result.name, "source": result.source.name, **counts}])
