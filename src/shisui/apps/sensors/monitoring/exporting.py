"""Readings and summaries as the rows of a file. In Chinese in either language, as the names are."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.monitoring.forms import MAX_ID
from shisui.apps.sensors.monitoring.gauging import are_more_than
from shisui.apps.sensors.monitoring.marks import MARK_NAMES, is_left_out, marks_of
from shisui.apps.sensors.monitoring.periods import Period, moment_of
from shisui.apps.sensors.monitoring.summaries import By, summaries
from shisui.apps.sensors.storage import queries
from shisui.engine.errors import InputError
from shisui.engine.tables.writing import csv_bytes, excel_bytes

MOST_ROWS = 100_000  # a download ties up a web thread for as long as its file takes to write
_AT_ONCE = 20_000
_PLACE = ["场所", "测点", "测点编码", "通道", "单位"]

Rows = Literal["readings", "day", "month"]
Row = Sequence[object]


def table(channels: Iterable[Channel], period: Period, rows: Rows) -> tuple[list[str], Iterator[Row]]:
    """The headings, and rows that are read as they are used."""
    if rows == "readings":
        readings = (row for channel in channels for row in _readings(channel, period))
        return ["时间", *_PLACE, "数值", "原始值", "标记"], readings
    headings = ["日期" if rows == "day" else "月份", *_PLACE, "平均值", "最小值", "最大值", "读数个数"]
    return headings, (row for channel in channels for row in _summaries(channel, period, rows))


def file_of(channels: Sequence[Channel], period: Period, rows: Rows, format: str) -> bytes:
    if rows == "readings" and are_more_than(MOST_ROWS, [channel.pk for channel in channels], period):
        advice = _("A download holds at most {limit} rows. Choose a shorter period, fewer channels or daily summaries.")
        raise InputError(advice, limit=f"{MOST_ROWS:,}")
    return (csv_bytes if format == "csv" else excel_bytes)(*table(channels, period, rows))


def _place(channel: Channel) -> Row:
    return channel.point.site.name, channel.point.name, channel.point.code, channel.name, channel.unit


def _readings(channel: Channel, period: Period) -> Iterator[Row]:
    place, start = _place(channel), period.start
    while readings := queries.readings(channel.pk, start, period.end, limit=_AT_ONCE):
        for reading in readings:
            marks = marks_of(reading.flags)
            value = None if is_left_out(marks) else reading.value  # or a spreadsheet's average would take it in
            yield moment_of(reading.time), *place, value, reading.raw, _in_chinese(marks)
        start = readings[-1].time + 1


def _summaries(channel: Channel, period: Period, by: By) -> Iterator[Row]:
    for day, each in summaries(channel.pk, period, by).items():
        when = day if by == "day" else f"{day.year}年{day.month}月"
        yield when, *_place(channel), float(f"{each.mean:.7g}"), each.low, each.high, each.count


@cache
def _in_chinese(marks: tuple[str, ...]) -> str:
    with translation.override("zh-hans"):
        return "、".join(str(MARK_NAMES[mark]) for mark in marks)


def named(ids: Sequence[int], codes: Sequence[str]) -> list[Channel]:
    """The channels with these numbers or at these points, whoever owns them. All of them where none is named."""
    channels = Channel.objects.select_related("point__site").order_by("point", "pk")
    if not ids and not codes:
        return list(channels)
    found = list(channels.filter(Q(pk__in=[pk for pk in ids if abs(pk) <= MAX_ID]) | Q(point__code__in=codes)))
    known = {name for channel in found for name in (channel.pk, channel.point.code)}
    if missing := [name for name in (*ids, *codes) if name not in known]:
        raise InputError(f"found no channel for {missing[0]}")
    return found
