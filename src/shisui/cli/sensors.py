import typer

commands = typer.Typer()
sensors = typer.Typer(help="Read, import and keep farm sensor data.", no_args_is_help=True)
commands.add_typer(sensors, name="sensors")
