"""The columns that say which device or quantity a row is about, and the keys made from them."""

import zlib

import polars as pl

from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.layout import Layout
from shisui.engine.readings.layouts.numbers import tidied
from shisui.engine.readings.layouts.surveying import Survey
from shisui.engine.readings.layouts.time_columns import Cells, date_part

SEPARATOR = " / "

_LONGEST_KEY = 200


def find_name_columns(survey: Survey, layout: Layout) -> list[str]:
    """Those that are headed as names, then any that tell apart rows of the same time."""
    labels = [name for name in survey.names if name not in layout.time_columns and _may_name(survey, name)]
    chosen: list[str] = []
    long = any(words.VALUE.search(name) for name in survey.numeric)
    for pattern in (words.DEVICE_NAME, words.QUANTITY_NAME):
        headed = [name for name in labels if pattern.search(name) and (long or pattern is words.DEVICE_NAME)]
        # Words make better names than numbers do, and `_field` is better than `_measurement`.
        headed.sort(key=lambda name: (-_count(survey, [name]), name in survey.numeric))
        for index, name in enumerate(headed):
            if not index or _count(survey, [*chosen, name]) > _count(survey, chosen):
                chosen.append(name)
    while rest := [name for name in labels if name not in chosen]:
        best = max(rest, key=lambda name: _count(survey, [*layout.time_columns, *chosen, name]))
        if _count(survey, [*layout.time_columns, *chosen, best]) < 1.2 * _count(survey, layout.time_columns + chosen):
            break
        chosen.append(best)
    return chosen


def repeat_times(survey: Survey, layout: Layout) -> bool:
    """Whether many rows have the same time and names, but other values."""
    keys = layout.time_columns + layout.name_columns
    return _count(survey, keys + survey.value_columns(layout)) > 1.4 * _count(survey, keys) + 1


def row_names(cells: Cells, layout: Layout) -> pl.Series:
    parts = [
        tidied(cells[name]).fill_null("").str.replace_all(SEPARATOR, "/", literal=True) for name in layout.name_columns
    ]
    return pl.select(pl.concat_str(parts, separator=SEPARATOR)).to_series()


def key_of(name: str, column: str, layout: Layout) -> str:
    key = SEPARATOR.join(filter(None, (name, "" if name and column == layout.value_column else column)))
    return key if len(key) <= _LONGEST_KEY else f"{key[: _LONGEST_KEY - 9]}~{zlib.crc32(key.encode()):08x}"


def _may_name(survey: Survey, name: str) -> bool:
    texts = survey.filled[name]
    if not len(texts) or any(each.search(name) for each in (words.UNIT_NAME, words.STATE, words.VALUE)):
        return False
    if words.DEVICE_NAME.search(name) or words.QUANTITY_NAME.search(name):
        return name not in survey.numeric or bool(texts.str.contains("^[0-9]+$").all())
    if name in survey.numeric and not (words.COUNTER.search(name) or words.DEPTH.search(name)):
        return False
    return _count(survey, [name]) * 2 <= len(survey.cells[name]) and not date_part(name, texts.head(20))


def _count(survey: Survey, names: list[str]) -> int:
    return pl.DataFrame({str(index): survey.cells[name] for index, name in enumerate(names)}).n_unique()
