from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.options import content_of
from shisui.cli.output import remark
from shisui.engine.errors import InputError

if TYPE_CHECKING:
    from shisui.apps.sensors.models import DataSource

mappings = typer.Typer(help="Save a data source's mapping as a TOML file, or load one.", no_args_is_help=True)
PointCode = Annotated[str, typer.Option(help="The 18-digit code of the collection point.")]
SourceName = Annotated[str, typer.Option(help="The data source's name, where the point has several.")]


@mappings.command("export")
def export_mapping(point: PointCode, source: SourceName = "") -> None:
    """Print a data source's mapping."""
    open_installation()
    from shisui.apps.sensors.mapping import files

    print(files.dump(_source(point, source)), end="")


@mappings.command("import")
def import_mapping(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A mapping's TOML file.")],
    point: PointCode,
    source: SourceName = "",
) -> None:
    """Load a mapping into a data source. Stored readings stay as they are, and a faulty file changes nothing."""
    open_installation()
    from shisui.apps.sensors.mapping import files

    into = _source(point, source)
    files.load(into, content_of(file, files.MAX_FILE_BYTES))
    remark(f"Saved the mapping of {into}.")


def _source(code: str, name: str) -> "DataSource":
    from shisui.apps.sensors.models import DataSource, Point

    point = Point.objects.filter(code=code).first()
    if not point:
        raise InputError("no collection point has the code {code}; `shisui sensors list` shows them", code=code)
    sources = list(DataSource.objects.filter(point=point, removed=False))
    found = [source for source in sources if name in ("", source.name)]
    if len(found) != 1:
        names = ", ".join(source.name for source in sources) or "it has none"
        raise InputError("--source must name exactly one of the point's data sources: {names}", names=names)
    return found[0]
