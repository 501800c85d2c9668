"""What kinds of cell a row holds, by which the data is told from what stands above it."""

import re
from collections import Counter
from functools import lru_cache

from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.times import CLOCK

Rows = list[list[str]]
TALLEST = 5  # rows of a header

_DATE = re.compile(
    r"(?:\w{3,9},? )?(?:\d{1,4}\s?[-/.年]\s?\w{1,9}\s?[-/.月]\s?\d|\d{8}[ T]\d\d:"
    r"|\d\d? ?[a-z]{3,9} ?\d\d|[a-z]{3,9}\.? \d\d?,? \d\d)",
    re.I,
)
_CLOCK = re.compile(CLOCK, re.I)
_NUMBER = re.compile(rf"[-+−]?[\d.,' ]*\d(?:e[-+]?\d+)?\s*(?:{words.UNIT})?|\d{{8}}[T_]\d+Z?", re.I)
_NO_VALUE = re.compile(words.NO_VALUE)


def shape_of(row: list[str]) -> str:
    """A letter a cell: date, clock, number or word."""
    return "".join(map(_kind, row)).rstrip()


@lru_cache(maxsize=1 << 14)  # a logger writes the same few values over and over
def _kind(cell: str) -> str:
    if len(cell) > 60:
        return "w"
    if _DATE.match(cell) and not re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", cell):
        return "d"
    if _NUMBER.fullmatch(cell):
        return "n"
    return " " if _NO_VALUE.match(cell) else "c" if _CLOCK.fullmatch(cell) else "w"


def figures(shape: str) -> int:
    return len(shape) - shape.count("w") - shape.count(" ")


def usual_shape(shapes: list[str]) -> str:
    """The shape of the rows of data: the commonest, with rows of more figures weighing more."""
    counts = Counter(shape for shape in shapes if figures(shape) > 1) or Counter(s for s in shapes if "d" in s)
    return max(counts, key=lambda shape: counts[shape] * figures(shape) * (1 + ("d" in shape)), default="")


def _is_data(shape: str, usual: str) -> bool:
    if "d" in usual:
        at = usual.index("d")
        return shape[at : at + 1] == "d" and not ("w" in shape[:at] and "w" not in usual[:at])
    at = max(usual.find("n"), 0)
    return shape[at : at + 1] == "n" and figures(shape) * 2 > figures(usual)


def first_data_row(shapes: list[str]) -> int:
    """Notes above the header may hold dates and numbers too, but they are few and shaped otherwise."""
    usual = usual_shape(shapes)
    if not usual:
        return len(shapes)
    typical = shapes.index(usual)
    titles = [
        index
        for index in range(typical)
        if shapes[index].count("w") >= max(2, len(usual.replace(" ", "")) * 0.6)
        and figures(shapes[index]) * 2 < figures(usual)
        and not _is_data(shapes[index], usual)
    ]
    data = [index for index in range(typical + 1) if _is_data(shapes[index], usual)]
    floor = max((title for title in titles if sum(index < title for index in data) < 10), default=-1)
    start = next(index for index in [*data, typical] if index > floor)
    while (
        floor >= 0
        and start - 1 > floor
        and figures(shapes[start - 1]) * 2 >= figures(usual) > shapes[start - 1].count("w")
    ):
        start -= 1  # a row of data whose time is damaged
    return start


def padded(row: list[str], width: int) -> list[str]:
    return (row + [""] * width)[:width]
