from pathlib import Path
from typing import Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.output import harmless, remark
from shisui.cli.searching import reindex

commands = typer.Typer()


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The archive to write, such as shisui.tar.zst.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace the file, once the new one is whole.")] = False,
) -> None:
    """Write all that cannot be rebuilt to one file. The site may be running."""
    from shisui.site.backups.faults import megabytes
    from shisui.site.backups.making import back_up
    from shisui.site.startup import open_unchanged

    open_unchanged()
    back_up(file, replace=replace)
    remark(f"Backed up to {file} ({megabytes(file.stat().st_size)}). It holds passwords and personal data: guard it.")


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="An archive that `shisui backup` wrote.")]) -> None:
    """Bring a backup back into an empty data folder, and index it."""
    from django.utils import timezone

    from shisui.site.backups import restoring
    from shisui.site.data_folder import data_path

    made_at = restoring.restore(file).made_at
    remark(f"Restored the backup of {timezone.localtime(made_at):%Y-%m-%d %H:%M} to {data_path()}.")
    open_installation()
    from shisui.site.models import Heartbeat

    Heartbeat.objects.all().delete()  # of the workers that ran where it was made
    reindex()


@commands.command()
def doctor(
    deep: Annotated[bool, typer.Option("--deep", help="Also read the whole of each database for damage.")] = False,
) -> None:
    """Check the installation and say how to mend each fault. It changes nothing."""
    from shisui.site.doctor.examining import examine
    from shisui.site.doctor.findings import Level

    levels = []
    for subject, finding in examine(deep=deep):
        levels.append(finding.level)
        typer.echo(harmless(f"{finding.level:<9}{subject:<10}{finding.text}"))
        if finding.mend:
            typer.echo(harmless(f"{'':<19}To mend: {finding.mend}"))
    remark(f"Faults: {levels.count(Level.FAULT)}. Warnings: {levels.count(Level.WARNING)}.")
    raise typer.Exit(int(Level.FAULT in levels))


def print_version(is_asked: bool) -> None:
    if is_asked:
        from shisui.site.formats import release

        typer.echo(f"Shisui {release()}")
        raise typer.Exit


def options(
    version: Annotated[bool, typer.Option("--version", callback=print_version, help="Print the release.")] = False,
) -> None:
    """Holds the options that come before any command."""
