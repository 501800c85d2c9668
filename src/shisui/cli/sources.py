import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.options import content_of
from shisui.cli.output import print_rows, progress_bar, remark
from shisui.cli.transferring import exports, imports

if TYPE_CHECKING:
    from shisui.apps.collect.health import Health

commands = typer.Typer()


@commands.command()
def sources() -> None:
    """Print each source's health as JSON Lines, those in trouble first."""
    open_installation()
    from shisui.apps.collect.health import survey
    from shisui.apps.sources.models import Source

    print_rows(map(_row, survey(Source.objects.all())))


def _row(health: "Health") -> dict[str, object]:
    run, rate = health.run, health.harvest_rate
    return {
        "name": str(health.source),
        "url": health.source.url,
        "state": health.state.value,
        "last_run": run and run.started_at,
        "ending": run and run.ending,
        "fetched": run and run.fetched,
        "kept": run and run.kept,
        "harvest_rate": rate and round(rate, 3),
        "failures": {cause: count for cause, _, count in health.failures},
        "last_new": health.last_yield,
        "next_run": None if health.source.paused else health.source.due_at,
    }


@commands.command()
def reprocess(
    source: Annotated[str, typer.Option(help="Only the source of this name or address.")] = "",
) -> None:
    """Extract documents, prices and listings again from the stored pages. Nothing is fetched."""
    open_installation()
    from shisui.apps.collect import reprocessing
    from shisui.apps.collect.tasks import ask_to_reprocess
    from shisui.apps.search.indexing import index_pending, indexing_in_background
    from shisui.apps.sources.models import Source
    from shisui.apps.sources.registering import named

    jobs = [ask_to_reprocess(each) for each in (named(source) if source else Source.objects.all()) if each.url]
    with progress_bar() as bar, indexing_in_background():
        task = bar.add_task("Reading", total=sum(len(reprocessing.pages_left(job)) for job in jobs))
        for pages in reprocessing.reprocess(jobs):
            bar.advance(task, pages)
    index_pending()
    read, changed, unreadable = (sum(getattr(job, name) for job in jobs) for name in ("read", "changed", "unreadable"))
    remark(f"Stored pages read: {read:,}. Changed: {changed:,}. Unreadable: {unreadable:,}.")


@exports.command("sources")
def export_sources() -> None:
    """Print the sites and topic crawls as TOML, without their headers and proxy passwords."""
    open_installation()
    from shisui.apps.collect import source_files

    sys.stdout.write(source_files.export_sources())


@imports.command("sources")
def import_sources(
    file: Annotated[Path, typer.Argument(help="TOML, as `shisui export sources` prints it.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")] = False,
) -> None:
    """Add the sources of a file. A faulty file is refused whole, and a source that is here already is left alone."""
    open_installation()
    from shisui.apps.collect import source_files

    content = content_of(file, source_files.MAX_FILE_BYTES)
    checked = source_files.check(source_files.read_entries(content))
    if not dry_run:
        checked.save()
    print_rows({"name": str(form.instance), "url": form.instance.url} for form in checked.new)
    remark(f"New sources: {len(checked.new):,}. Already here, and left alone: {len(checked.known):,}.")
    if dry_run:
        remark("This was a dry run: nothing was stored.")
