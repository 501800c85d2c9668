import gc
import io
import sys

import typer

from shisui.cli import (
    collecting,
    learning,
    operating,
    people,
    prices,
    reading,
    searching,
    sensors,
    serving,
    sources,
    transferring,
    watching,
)
from shisui.cli.briefings import briefing
from shisui.cli.moving import move
from shisui.cli.sensor_exporting import export as export_readings
from shisui.cli.sensor_files import read as read_readings
from shisui.cli.sensor_polling import poll
from shisui.engine.disk import DISK_FULL, is_disk_full
from shisui.engine.errors import ExplainedError, IndexUnavailableError, InputError
from shisui.engine.processes import GC_THRESHOLD

app = typer.Typer(
    help="Shisui collects, classifies and searches agricultural information. "
    "It keeps everything in the folder that SHISUI_DATA names, or else in your user data folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
sensors.sensors.command("export")(export_readings)
sensors.sensors.command("read")(read_readings)
sensors.sensors.command()(poll)
for group in (
    serving,
    collecting,
    sources,
    searching,
    reading,
    transferring,
    prices,
    sensors,
    watching,
    learning,
    people,
    operating,
):
    app.add_typer(group.commands)
app.command()(briefing)
app.command()(move)
app.callback()(operating.options)


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows would otherwise get GBK
    try:
        app(prog_name="shisui")
    except ExplainedError as error:
        sys.exit(f"Error: {error}")
    except (InputError, IndexUnavailableError) as error:
        sys.exit(f"Error: {DISK_FULL if is_disk_full(error) else error}")
    except Exception as error:
        from django.db import OperationalError  # not above, where it would slow every command

        if is_disk_full(error):
            sys.exit(f"Error: {DISK_FULL}")
        if isinstance(error, OperationalError):  # the database is out of reach, which is no fault of the code
            sys.exit(f"Error: {error}")
        raise
