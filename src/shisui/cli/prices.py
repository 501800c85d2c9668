from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shisui.cli.installation import Visibility, open_installation
from shisui.cli.options import content_of, day_in, new_file
from shisui.cli.output import print_rows, remark
from shisui.cli.transferring import exports, imports
from shisui.engine.errors import InputError

if TYPE_CHECKING:
    from shisui.apps.prices.storing import Tally

commands = typer.Typer()


@imports.command("prices")
def import_prices(
    file: Annotated[Path, typer.Argument(help="Excel, CSV or JSON.")],
    source: Annotated[str, typer.Option(help="The source to file them under. Otherwise the file's name.")] = "",
    columns: Annotated[str, typer.Option(help="What each column holds, such as 品名,最低价,最高价,日期.")] = "",
    unit: Annotated[str, typer.Option(help="For rows that state none, such as 元/斤.")] = "",
    market: Annotated[str, typer.Option(help="For rows that name none.")] = "",
    date: Annotated[str, typer.Option(help="For rows that give none.")] = "",
    visibility: Visibility = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")] = False,
) -> None:
    """Store the prices of a file. Doubtful rows are held for review, and printed as JSON Lines."""
    open_installation()
    from dataclasses import asdict

    from shisui.apps.prices import importing

    content = content_of(file, importing.MAX_FILE_BYTES)
    options = importing.Options(source, columns, unit, market, day_in(date), visibility)
    result = importing.import_prices(content, file.name, options, dry_run=dry_run)
    print_rows(map(asdict, result.tally.doubtful))
    remark(f"Prices read for the source {result.source}: {result.tally.total:,}.")
    _summarise(result.tally)
    for sheet in result.skipped:
        remark(str(sheet))
    if dry_run:
        remark("This was a dry run: nothing was stored.")


@exports.command("prices")
def export_prices(
    product: Annotated[str, typer.Option(help="Only this product, by any of its names.")] = "",
    region: Annotated[str, typer.Option(help="Only regions and markets with this in their name.")] = "",
    source: Annotated[str, typer.Option(help="Only the source of this name or address.")] = "",
    since: Annotated[str, typer.Option(help="The first day.")] = "",
    until: Annotated[str, typer.Option(help="The last day.")] = "",
    output: Annotated[Path | None, typer.Option(help="Write a new .xlsx or .csv file instead.")] = None,
) -> None:
    """Print the stored prices, internal ones included, as JSON Lines."""
    open_installation()
    from shisui.apps.prices import exporting, finding
    from shisui.apps.prices.models import Series
    from shisui.apps.sources.registering import named

    series = finding.in_region(Series.objects.all(), region)
    if product:
        series = finding.of_product(series, product)
    if source:
        series = series.filter(source__in=named(source))
    rows = exporting.all_rows(series, date__gte=day_in(since), date__lte=day_in(until))
    if output is None:
        print_rows(rows)
    elif output.suffix.lower() in (".csv", ".xlsx"):
        with new_file(output) as file:
            file.write(exporting.file_of(rows, "csv" if output.suffix.lower() == ".csv" else "xlsx"))
    else:
        raise InputError("the name after --output must end in .xlsx or .csv")


def _summarise(tally: "Tally") -> None:
    from django.utils import translation

    from shisui.apps.prices.models import DOUBT_NAMES

    counts = {
        "Added": tally.added,
        "Corrected": tally.corrected,
        "Duplicates": tally.duplicate,
        "Corrected since, so left alone": tally.outdated,
    }
    with translation.override("en"):
        counts |= {f"Held: {DOUBT_NAMES[doubt]}": count for doubt, count in tally.reasons.most_common()}
    for outcome, count in counts.items():
        if count:
            remark(f"{count:>9,}  {outcome}")
