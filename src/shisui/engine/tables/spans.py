"""Lays out cells that span rows and columns, as HTML and Word describe them."""

from typing import NamedTuple

# Spans and padding may make a table this much larger than its own cells, which keeps the work linear.
_MAX_GROWTH = 50
_FREE_CELLS = 5_000
_MAX_SPANNED_CHARACTERS = 20_000_000


class Cell(NamedTuple):
    text: str
    rows: int = 1
    columns: int = 1


def expand(rows: list[list[Cell]]) -> list[list[str]]:
    """Rows of equal length with each text in every place that it covers; none if the spans are absurd."""
    room = _FREE_CELLS + _MAX_GROWTH * sum(map(len, rows))
    grid: list[dict[int, str]] = [{} for _ in rows]
    width = filled = characters = 0
    for top, (row, places) in enumerate(zip(rows, grid, strict=True)):
        left = 0
        for text, down, across in row:
            while left in places:
                left += 1
            width = max(width, left + 1)  # a title often spans more columns than the table has
            if down == across == 1:
                places[left] = text
            else:
                area = min(down, len(rows) - top) * across
                filled, characters = filled + area, characters + area * len(text)
                if filled > room or characters > _MAX_SPANNED_CHARACTERS:
                    return []
                for covered in grid[top : top + down]:
                    covered.update(dict.fromkeys(range(left, left + across), text))
            left += across
    if width * len(rows) > room:
        return []
    return [[places.get(column, "") for column in range(width)] for places in grid]
