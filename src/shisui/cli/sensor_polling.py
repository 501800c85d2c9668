from typing import Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.output import print_rows
from shisui.engine.errors import InputError


def poll(source: Annotated[str, typer.Argument(help="A source's number or name. Otherwise all.")] = "") -> None:
    """Read folders, addresses, databases and Modbus devices now, and print how each went as JSON Lines."""
    open_installation()
    from shisui.apps.sensors.pulling.poller import poll_here
    from shisui.apps.sensors.pulling.schedule import polled_sources

    chosen = [each for each in polled_sources() if source in ("", str(each.pk), each.name)]
    if source and not chosen:
        raise InputError(f"no polled source {source!r} is ready: it may be paused, or still need its mapping")
    has_failed = False
    for each in chosen:
        fault = poll_here(each)
        status = "busy" if fault is None else "failed" if fault else "read"
        print_rows([{"source": each.pk, "name": each.name, "status": status, "fault": fault or ""}])
        has_failed |= bool(fault)
    raise typer.Exit(has_failed)
