"""The sample sites report a fake vaccine that is listed in the sample market."""

from shisui.apps.watch.gathering.scanning import scan_pending


def watch_the_sites() -> None:
    """Call it once the market is stocked, so that the event finds its listing."""
    scan_pending()
