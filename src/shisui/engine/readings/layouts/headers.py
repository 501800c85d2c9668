"""Which rows hold the headings and the units."""

from typing import NamedTuple

from shisui.engine.readings.layouts import words
from shisui.engine.readings.layouts.shapes import TALLEST, Rows, first_data_row, padded, shape_of, usual_shape


class Header(NamedTuple):
    header_row: int
    header_rows: int = 1
    units_row: int = 0


def find_header(rows: Rows) -> Header:
    shapes = list(map(shape_of, rows))
    start = first_data_row(shapes)
    above = [index for index in range(start) if "w" in shapes[index] or "n" in shapes[index]][-TALLEST:]
    usual = usual_shape(shapes[start:])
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


def _covers(row: list[str], filled: list[int]) -> bool:
    cells = [cell for cell in row if cell]
    return (
        len(set(cells)) > 1
        and len(cells) * 2 >= len(filled)
        and "d" not in shape_of(row)[: max(filled, default=0) + 1][:2]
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
        stacks = list(zip(*(padded(row, width) for row in rows[top : bottom + 1]), strict=True))
        values = [stack for stack, kind in zip(stacks, usual, strict=False) if kind == "n"]
        return len(set(values)) < len(values) or not all(map(any, values))

    def shares_time_cell(index: int) -> bool:
        return padded(rows[index], width)[first] in ("", padded(rows[names], width)[first])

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
