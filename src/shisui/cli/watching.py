from typing import Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.output import print_rows, remark

commands = typer.Typer()
watch = typer.Typer(help="Watch public opinion on farm inputs.", no_args_is_help=True)
commands.add_typer(watch, name="watch")


@watch.command()
def scan(
    again: Annotated[bool, typer.Option("--again", help="Judge every stored document, as after an upgrade.")] = False,
) -> None:
    """Judge the documents that the topics have yet to see. A running worker does this by itself."""
    open_installation()
    from shisui.apps.watch.gathering.backlog import start_again
    from shisui.apps.watch.gathering.scanning import scan_pending
    from shisui.apps.watch.models import Event, Hit

    if again:
        start_again()
    judged = scan_pending()
    remark(f"Documents judged: {judged:,}. Hits in all: {Hit.objects.count():,}. Events: {Event.objects.count():,}.")


@watch.command()
def events() -> None:
    """Print every event with its reports as JSON Lines, the latest first. Unreleased ones are included."""
    open_installation()
    from shisui.apps.watch.gathering.listing import event_rows

    print_rows(event_rows())
