from typing import Annotated

import typer

from shisui.cli.collecting import collect_with_progress
from shisui.cli.installation import open_installation

commands = typer.Typer()
Port = Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")]
LOOPBACK = "127.0.0.1"


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 for all of them.")] = LOOPBACK,
    port: Port = 8000,
    processes: Annotated[
        int | None, typer.Option(min=1, max=64, help="Web processes. Otherwise one for each core, up to 4.")
    ] = None,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave the work to `shisui worker`.")] = False,
) -> None:
    """Run the site and the worker until Ctrl-C."""
    open_installation()
    from django.conf import settings

    from shisui.apps.accounts import first_administrator
    from shisui.site import pairing, server

    pairing.refuse_copied_folder()
    setup_path = first_administrator.is_needed() and first_administrator.setup_path()

    def announce(address: str) -> None:
        typer.echo(f"Data folder: {settings.DATA_DIR}")
        if setup_path:
            typer.echo(f"Create the administrator with this one-time link: {settings.SITE_URL or address}{setup_path}")
        typer.echo(f"Shisui is running at {address}/ (Ctrl-C stops it)")

    server.serve(host, port, announce, processes, has_worker=not no_worker)


@commands.command()
def worker() -> None:
    """Run a worker alone until Ctrl-C. Several workers share the work between them."""
    open_installation()
    from shisui.site import pairing
    from shisui.site.worker import work

    pairing.refuse_copied_folder()
    work(lambda: typer.echo("The worker is running (Ctrl-C stops it)"))


@commands.command()
def demo(port: Port = 8000) -> None:
    """Serve sample sites' articles, market and farm, from a data folder that is removed afterwards."""
    from shisui.demo.folder import demo_folder
    from shisui.demo.sites import sample_sites
    from shisui.site.server import check_address

    check_address(LOOPBACK, port)
    with demo_folder(), sample_sites() as sites:
        open_installation()
        from shisui.demo.content import add_sources, add_sources_for_the_worker
        from shisui.demo.farm import readings_arriving
        from shisui.demo.people import give_passwords
        from shisui.demo.stocking import stock

        collect_with_progress(add_sources(sites))
        add_sources_for_the_worker(sites[0])
        accounts, gateways = stock()
        typer.echo("Sign in with any of these user names and passwords, made for this run:")
        for username, password in give_passwords(accounts.values()).items():
            typer.echo(f"  {username:<15}{password}")
        with readings_arriving(gateways):
            serve(LOOPBACK, port, processes=1)
