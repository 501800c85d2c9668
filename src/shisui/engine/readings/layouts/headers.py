"""Where the header is, and the headings and units in it."""

import re
from collections import Counter
from typing import NamedTuple

from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.times import CLOCK

Rows = list[list[str]]

_DATE = re.compile(
    r"(?:\w{3,9},? )?(?:\d{1,4}\s?[-/.年]\s?\w{1,9}\s?[-/.月]\s?\d|\d{8}[ T]\d\d:"
    r"|\d\d? ?[a-z]{3,9} ?\d\d|[a-z]{3,9}\.? \d\d?,? \d\d)",
    re.I,
)
_CLOCK = re.compile(CLOCK, re.I)
_NUMBER = re.compile(rf"[-+−]?[\d.,' ]*\d(?:e[-+]?\d+)?\s*(?:{words.UNIT})?|\d{{8}}[T_]\d+Z?", re.I)
_NO_VALUE = re.compile(words.NO_VALUE)
_BRACKETS = "()[]（） "
_TALLEST = 5


class Header(NamedTuple):
    header_row: int
    header_rows: int = 1
    units_row: int = 0


class Headings(NamedTuple):
    names: list[str]
    units: list[str]
    start: int  # the index of the first row of data
    named: int  # how many columns the header covers


def find_header(rows: Rows) -> Header:
    shapes = list(map(_shape, rows))
    start = _first_data_row(shapes)
    above = [index for index in range(start) if "w" in shapes[index] or "n" in shapes[index]][-_TALLEST:]
    usual = _usual(shapes[start:])
    filled = [index for index, kind in enumerate(usual) if kind != " "]
    candidates = [index for index in above if _covers(rows[index], filled)]
    if not candidates:
        return Header(0)
    if rows[candidates[0]][0] == "TOA5" or (candidates[0] and rows[candidates[0] - 1][:1] == ["TOA5"]):
        names = candidates[0] + (rows[candidates[0]][0] == "TOA5")
        return Header(names + 1, 1, names + 2)
    names = max(candidates, key=lambda index: (_merit(rows[index], usual), index))
    units = next((index for index in above if index > names and _are_units(rows[index], usual)), -1)
    top, bottom = _joined_rows(rows, names, [index for index in above if index != units], usual)
    return Header(top + 1, bottom - top + 1, units + 1)


def read_headings(rows: Rows, header: Header, headed: bool) -> Headings:
    top = max(header.header_row - 1, 0)
    bottom = top + header.header_rows if header.header_row else 0
    units_row = rows[header.units_row - 1] if 0 < header.units_row <= len(rows) else []
    if "d" in (shape := _shape(units_row)) or _figures(shape) > shape.count("w") + 1:
        units_row = []  # a later file has none, and this is its first row of data
    end = max(bottom, header.units_row if units_row else 0)
    shapes = list(map(_shape, rows[end:]))
    start = end if headed else end + _lead(shapes, bool(header.header_row))
    usual = _usual(shapes[start - end :])
    stack = [[" ".join(cell.split()) for cell in row] for row in rows[top:bottom]]
    stack.append(units_row)
    *stack, units = stack if headed else _aligned(stack, usual)
    named = max((index + 1 for row in stack for index, cell in enumerate(row) if cell), default=0)
    widths = Counter(len(shape) for shape in shapes[start - end :] if shape)
    width = max(named, *(size for size, count in widths.items() if count * 5 >= widths.total()), 1)
    names = _names([_padded(row, width) for row in stack], usual.ljust(width), width)
    title = "" if not top or len(set(rows[top - 1]) - {""}) != 1 else _unit_in(max(rows[top - 1]))
    units = [unit.strip(_BRACKETS) or _unit_in(name) for name, unit in zip(names, _padded(units, width), strict=True)]
    if title and not any(units):
        units = ["" if name.lower() == "ph" else title for name in names]
    return Headings(names, units, start, named)


def _shape(row: list[str]) -> str:
    """A letter a cell: date, clock, number or word."""
    return "".join(map(_kind, row)).rstrip()


def _kind(cell: str) -> str:
    if len(cell) > 60:
        return "w"
    if _DATE.match(cell) and not re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", cell):
        return "d"
    if _NUMBER.fullmatch(cell):
        return "n"
    return " " if _NO_VALUE.match(cell) else "c" if _CLOCK.fullmatch(cell) else "w"


def _figures(shape: str) -> int:
    return len(shape) - shape.count("w") - shape.count(" ")


def _usual(shapes: list[str]) -> str:
    """The shape of the rows of data: the commonest, with rows of more figures weighing more."""
    counts = Counter(shape for shape in shapes if _figures(shape) > 1) or Counter(s for s in shapes if "d" in s)
    return max(counts, key=lambda shape: counts[shape] * _figures(shape) * (1 + ("d" in shape)), default="")


def _is_data(shape: str, usual: str) -> bool:
    if "d" in usual:
        at = usual.index("d")
        return shape[at : at + 1] == "d" and not ("w" in shape[:at] and "w" not in usual[:at])
    at = max(usual.find("n"), 0)
    return shape[at : at + 1] == "n" and _figures(shape) * 2 > _figures(usual)


def _first_data_row(shapes: list[str]) -> int:
    """Notes above the header may hold dates and numbers too, but they are few and shaped otherwise."""
    usual = _usual(shapes)
    if not usual:
        return len(shapes)
    typical = shapes.index(usual)
    titles = [
        index
        for index in range(typical)
        if shapes[index].count("w") >= max(2, len(usual.replace(" ", "")) * 0.6)
        and _figures(shapes[index]) * 2 < _figures(usual)
        and not _is_data(shapes[index], usual)
    ]
    data = [index for index in range(typical + 1) if _is_data(shapes[index], usual)]
    floor = max((title for title in titles if sum(index < title for index in data) < 10), default=-1)
    start = next(index for index in [*data, typical] if index > floor)
    while (
        floor >= 0
        and start - 1 > floor
        and _figures(shapes[start - 1]) * 2 >= _figures(usual) > shapes[start - 1].count("w")
    ):
        start -= 1  # a row of data whose time is damaged
    return start


def _lead(shapes: list[str], headed: bool) -> int:
    """How many rows come before the data, such as types and rules."""
    if not headed:
        return _first_data_row(shapes)
    return next(
        (
            index
            for index, shape in enumerate(shapes[:_TALLEST])
            if "d" in shape or _figures(shape) > shape.count("w") / 4
        ),
        0,
    )


def _covers(row: list[str], filled: list[int]) -> bool:
    cells = [cell for cell in row if cell]
    return (
        len(set(cells)) > 1
        and len(cells) * 2 >= len(filled)
        and "d" not in _shape(row)[: max(filled, default=0) + 1][:2]
    )


def _merit(row: list[str], usual: str) -> float:
    timed = any(
        words.TIME.search(cell) for cell, kind in zip(row, usual, strict=False) if kind in "dcn" and len(cell) < 60
    )
    cells = {cell for cell in row[: len(usual) or None] if cell}
    different = len(cells) - sum(bool(words.UNIT_CELL.fullmatch(cell)) for cell in cells) / 10
    return (different + timed * (1 + len(usual) / 2)) * (0.3 if _are_units(row, usual) else 1)


def _are_units(row: list[str], usual: str) -> bool:
    cells = [cell for cell, kind in zip(row, usual, strict=False) if kind == "n" and cell.strip("-")]
    units = [cell for cell in cells if words.UNIT_CELL.fullmatch(cell) or cell[0] in "([（"]
    return (
        len(units) * 2 >= len(cells)
        and any(len(unit) > 1 or not unit.isalpha() for unit in units)
        and units not in (["pH"], ["PH"], ["RH"])
    )


def _joined_rows(rows: Rows, names: int, others: list[int], usual: str) -> tuple[int, int]:
    """A row of groups stands above the names, or the names are continued below."""
    top = bottom = names
    width = max(len(usual), 1)
    first = max(usual.find("d"), 0)

    def are_unclear() -> bool:
        stacks = list(zip(*(_padded(row, width) for row in rows[top : bottom + 1]), strict=True))
        values = [stack for stack, kind in zip(stacks, usual, strict=False) if kind == "n"]
        return len(set(values)) < len(values) or not all(map(any, values))

    def shares_time_cell(index: int) -> bool:
        return _padded(rows[index], width)[first] in ("", _padded(rows[names], width)[first])

    def has_groups(index: int) -> bool:
        is_note = any(cell.endswith((":", "：")) for cell in rows[index])
        return (
            not is_note and len(set(rows[index]) - {""}) > 1 and len(rows[index]) >= width - 1 and any(rows[index][2:])
        )

    if bottom + 1 in others and (are_unclear() or shares_time_cell(bottom + 1)):
        bottom += 1
    while top - 1 in others and has_groups(top - 1) and (are_unclear() or (top == names and shares_time_cell(top - 1))):
        top -= 1
    return top, bottom


def _aligned(stack: Rows, usual: str) -> Rows:
    """Make room where one heading stands over both date and time, or the row numbers have none."""
    at = usual.find("d")
    if at < 0 or max(len(_shape(row)) for row in stack) != len(usual) - 1:
        return stack
    heading = _padded(stack[0], at + 1)[at]
    if usual[at : at + 2] == "dc" and not any(map(words.TIME.search, stack[0][at + 1 : at + 2])):
        return [[*row[: at + 1], "", *row[at + 1 :]] for row in stack]
    if at == 1 and words.TIME.search("".join(stack[0][:1])) and not words.TIME.search(heading):
        return [["", *row] for row in stack]
    return stack


def _names(stack: Rows, usual: str, width: int) -> list[str]:
    repeats = Counter(stack[-1] if stack else [])
    names: list[str] = []
    seen: Counter[str] = Counter()
    groups = [""] * len(stack)
    for index in range(width):
        cells = [row[index] for row in stack]
        groups = [cell or group for cell, group in zip(cells, groups, strict=True)]
        if usual[index] in "dc":
            cells = [cell for cell in cells if words.TIME.search(cell)] or cells
        elif cells and cells[-1] and repeats[cells[-1]] > 1:
            cells = groups  # text files write a merged cell only once
        name = " ".join(dict.fromkeys(filter(None, cells)))
        name = (name.lstrip("# ") or name)[:150] or f"column {index + 1}"
        while name in seen:
            seen[name] += 1
            name = f"{name} #{seen[name]}"
        seen[name] += 1
        names.append(name)
    return names


def _unit_in(heading: str) -> str:
    found = words.UNIT_IN_HEADING.search(heading)
    return found[found.lastindex or 0] if found else ""


def _padded(row: list[str], width: int) -> list[str]:
    return (row + [""] * width)[:width]
