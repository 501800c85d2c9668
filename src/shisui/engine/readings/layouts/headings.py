"""Each column's name and unit, from the rows of the header."""

from collections import Counter
from typing import NamedTuple

from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.headers import Header
from shisui.engine.readings.layouts.shapes import TALLEST, Rows, figures, first_data_row, padded, shape_of, usual_shape

_BRACKETS = "()[]（） "


class Headings(NamedTuple):
    names: list[str]
    units: list[str]
    start: int  # the index of the first row of data
    named: int  # how many columns the header covers


def read_headings(rows: Rows, header: Header, headed: bool) -> Headings:
    top = max(header.header_row - 1, 0)
    bottom = top + header.header_rows if header.header_row else 0
    units_row = rows[header.units_row - 1] if 0 < header.units_row <= len(rows) else []
    if "d" in (shape := shape_of(units_row)) or figures(shape) > shape.count("w") + 1:
        units_row = []  # a later file has none, and this is its first row of data
    end = max(bottom, header.units_row if units_row else 0)
    shapes = list(map(shape_of, rows[end:]))
    start = end if headed else end + _lead(shapes, bool(header.header_row))
    usual = usual_shape(shapes[start - end :])
    stack = [[" ".join(cell.split()) for cell in row] for row in rows[top:bottom]]
    stack.append(units_row)
    *stack, units = stack if headed else _aligned(stack, usual)
    named = max((index + 1 for row in stack for index, cell in enumerate(row) if cell), default=0)
    widths = Counter(len(shape) for shape in shapes[start - end :] if shape)
    width = max(named, *(size for size, count in widths.items() if count * 5 >= widths.total()), 1)
    names = _names([padded(row, width) for row in stack], usual.ljust(width), width)
    title = "" if not top or len(set(rows[top - 1]) - {""}) != 1 else _unit_in(max(rows[top - 1]))
    units = [unit.strip(_BRACKETS) or _unit_in(name) for name, unit in zip(names, padded(units, width), strict=True)]
    if title and not any(units):
        units = ["" if name.lower() == "ph" else title for name in names]
    return Headings(names, units, start, named)


def _lead(shapes: list[str], headed: bool) -> int:
    """How many rows come before the data, such as types and rules."""
    if not headed:
        return first_data_row(shapes)
    return next(
        (
            index
            for index, shape in enumerate(shapes[:TALLEST])
            if "d" in shape or figures(shape) > shape.count("w") / 4
        ),
        0,
    )


def _aligned(stack: Rows, usual: str) -> Rows:
    """Make room where one heading stands over both date and time, or the row numbers have none."""
    at = usual.find("d")
    if at < 0 or max(len(shape_of(row)) for row in stack) != len(usual) - 1:
        return stack
    heading = padded(stack[0], at + 1)[at]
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
