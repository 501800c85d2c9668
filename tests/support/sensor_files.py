"""Sensor files for tests, and what is read from them."""

from collections import defaultdict
from datetime import UTC, datetime

from shisui.engine.readings.layouts.proposing import propose
from shisui.engine.readings.layouts.reading import read_batches


def saved(folder, content, encoding="utf-8"):
    path = folder / "readings.dat"
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return path


def shown(milliseconds):
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M}"


def read(path, layout=None, own_clock=True, **options):
    """Each key's (time, value) pairs, and the faults."""
    series, faults = defaultdict(list), []
    for batch, _ in read_batches(path, layout or propose(path).layout, own_clock=own_clock, **options):
        faults += batch.faults
        for each in batch.series:
            series[each.key] += zip(map(shown, each.times), each.texts or each.raw.tolist(), strict=True)
    return dict(series), faults
