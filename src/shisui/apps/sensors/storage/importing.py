from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from django.utils import timezone

from shisui.apps.sensors.models import DataSource, Import
from shisui.apps.sensors.storage.correcting import finish_emptying
from shisui.apps.sensors.storage.intake import Tally, record, take, text_keys
from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.reading import read_batches
from shisui.engine.readings.regrouping import by_key

T = TypeVar("T")


def import_file(source: DataSource, path: Path, name: str, progress: Callable[[Tally], None] | None = None) -> Import:
    """By the source's layout. If the file turns out unreadable, what came before stays stored and is recorded."""
    finish_emptying(source)
    tally = Tally()
    try:
        batches = read_batches(path, Layout.model_validate(source.layout), as_text=text_keys(source))
        for batch in read_ahead(by_key(batch for batch, _ in batches)):
            tally += take(source, batch)
            if progress:
                progress(tally)
    except InputError:
        if tally.added:
            record(source, name, tally)
        raise
    DataSource.objects.filter(pk=source.pk).update(read_at=timezone.now())
    return record(source, name, tally)


def read_ahead(items: Iterator[T]) -> Iterator[T]:
    """Parses the next while this one is stored."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item
