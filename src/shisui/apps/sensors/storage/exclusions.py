"""The periods that people have excluded. They lie beside the readings, so that one arriving meanwhile obeys them."""

from collections.abc import Sequence

from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.dialects import Span, Store

_OVERLAPPING = "FROM reading_exclusions WHERE channel = ? AND until >= ? AND since <= ?"


def periods(db: Store, channel: int, start: int = 0, end: int = END_OF_TIME) -> list[tuple[int, int]]:
    """Those that overlap or touch a period."""
    return db.run(f"SELECT since, until {_OVERLAPPING} ORDER BY since", channel, start, end)


def of_spans(db: Store, spans: Sequence[Span]) -> list[tuple[int, int, int]]:
    """The channel, start and end of those that reach into a span."""
    return db.each(spans, "channel, since, until", "reading_exclusions", "until > span.first AND since <= span.last")


def change(db: Store, channel: int, start: int, end: int, *, excluded: bool) -> None:
    edges = [start, end, *(edge for period in periods(db, channel, start, end) for edge in period)]
    db.run(f"DELETE {_OVERLAPPING}", channel, start, end)
    for since, until in [(min(edges), max(edges))] if excluded else [(min(edges), start), (end, max(edges))]:
        if since < until:
            db.run("INSERT INTO reading_exclusions VALUES (?, ?, ?)", channel, since, until)
