"""What the first readings of a draft would become."""

from contextlib import closing
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shisui.apps.sensors.mapping import kept
from shisui.apps.sensors.mapping.sheet import Row, Sheet
from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.queries import readings
from shisui.engine.readings.batch import Batch, Series
from shisui.engine.readings.conversion import conversion
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.reading import read_batches
from shisui.engine.readings.quantities import QUANTITIES

SHOWN = 3


class Sample(NamedTuple):
    time: datetime
    raw: str
    value: str  # empty where it cannot be worked out
    is_out_of_range: bool


class Preview(NamedTuple):
    samples: list[Sample]
    unit: str
    total: int
    out_of_range: int
    refused: int


def first_batch(sheet: Sheet) -> Batch:
    """Raises `InputError`."""
    if not sheet.proposal:
        return Batch()
    used = (row.choice for row in sheet.rows if row.choice.formula and row.choice.quantity and not row.fault)
    as_text = {each.key for each in used if conversion(each.formula, each.unit, each.quantity).reads_text}
    return _first_batch(kept.path_of(sheet.draft.file), sheet.proposal.layout.model_dump_json(), frozenset(as_text))


@lru_cache(maxsize=2)  # a batch may take tens of megabytes
def _first_batch(path: Path, layout: str, as_text: frozenset[str]) -> Batch:
    batches = read_batches(path, Layout.model_validate_json(layout), as_text=as_text)
    with closing(batches):  # type: ignore[type-var]
        return next((batch for batch, _ in batches), Batch())


def preview(sheet: Sheet, row: Row, batch: Batch) -> Preview | None:
    choice = row.choice
    if row.fault or not choice.quantity:
        return None
    series = next((each for each in batch.series if each.key == choice.key), None) or _stored(sheet, choice.key)
    convert, measure = conversion(choice.formula, choice.unit, choice.quantity), QUANTITIES[choice.quantity]
    if not series or not len(series.times) or (convert.reads_text and series.texts is None):
        return None
    new = Channel(quantity=choice.quantity, low=measure.low, high=measure.high)
    channel = sheet.channels.get(choice.channel_id or 0, new)
    values = convert(series.raw.copy(), series.texts)
    is_known = np.isfinite(values)
    low, high = -np.inf if channel.low is None else channel.low, np.inf if channel.high is None else channel.high
    is_outside = (values < low) | (values > high)
    samples = [
        Sample(
            datetime.fromtimestamp(series.times[at] / 1000, UTC),
            series.texts[at] if series.texts else f"{series.raw[at]:.10g}",
            channel.shown(values[at]) if is_known[at] else "",
            bool(is_outside[at]),
        )
        for at in range(min(SHOWN, len(values)))
    ]
    return Preview(samples, channel.unit, len(values), int(is_outside.sum()), int((~is_known).sum()))


def _stored(sheet: Sheet, key: str) -> Series | None:
    """Without a file, the newest raw values stand in for one."""
    saved = sheet.saved.get(key)
    if sheet.draft.file or not saved or not saved.channel_id:
        return None
    found = readings(saved.channel_id, 0, END_OF_TIME, limit=SHOWN, newest_first=True)
    found = [reading for reading in found if reading.raw is not None]
    return Series(key, np.array([each.time for each in found]), np.array([each.raw for each in found], dtype=float))
