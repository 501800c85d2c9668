"""Columns as a person names them: in order, as `heading=meaning`, or as a constant such as `product=生猪`."""

from dataclasses import dataclass, field
from datetime import date

from shisui.engine.errors import InputError
from shisui.engine.extract.prices.cells import day_in
from shisui.engine.extract.prices.columns import Column
from shisui.engine.extract.prices.facts import Facts
from shisui.engine.extract.prices.headings import LABELS, PRICES, Heading, Meaning, read_heading
from shisui.engine.text.folding import fold_characters
from shisui.engine.text.quantities import parse_unit

WORDS = "product, low, high, average, unit, date, market, grade, origin, region, type"
_ROWS_SEARCHED = 100


@dataclass
class Naming:
    in_order: list[Heading] = field(default_factory=list)
    by_heading: dict[str, Heading] = field(default_factory=dict)  # as the sheet spells them
    constants: Facts = field(default_factory=Facts)

    def apply(self, columns: list[Column]) -> None:
        if len(self.in_order) > len(columns):
            raise InputError(
                "{named} columns are named, but the table has only {count}.",
                named=len(self.in_order),
                count=len(columns),
            )
        for column in columns:
            named = next(
                (self.by_heading[key] for key in (column.heading, *column.heading.split()) if key in self.by_heading),
                None,
            )
            if not named and self.in_order:
                named = self.in_order[column.index] if column.index < len(self.in_order) else Heading(Meaning.SKIP)
            if named:
                column.meaning, column.stated, column.says_price = named.meaning, True, named.meaning in PRICES
                stated = Facts(product=named.subject or None, unit=named.unit, price_type=named.price_type)
                column.facts = stated.otherwise(column.facts)


def read_naming(names: tuple[str, ...], rows: list[list[str]], anchor: date) -> Naming:
    naming = Naming()
    cells = {_key(cell): cell for row in rows[:_ROWS_SEARCHED] for cell in row} if names else {}
    for name in names:
        left, equals, right = (part.strip() for part in name.replace("＝", "=").partition("="))
        if not equals:
            naming.in_order.append(_meaning(left))
        elif _is_constant(left, right, is_heading=_key(left) in cells):
            naming.constants = _constant(read_heading(left).meaning, right, anchor).otherwise(naming.constants)
        elif _key(left) in cells:
            naming.by_heading[cells[_key(left)]] = _meaning(right)
        else:
            raise InputError("No column is headed “{heading}”. Write the heading as the table has it.", heading=left)
    return naming


def names_a_price(names: tuple[str, ...]) -> bool:
    """Whether one of them says which column holds prices. The constant `type=批发价` does not."""
    sides = (name.replace("＝", "=").rpartition("=") for name in names)
    return any(
        read_heading(right.strip()).meaning in PRICES and read_heading(left.strip()).meaning not in LABELS
        for left, _, right in sides
    )


def _is_constant(left: str, right: str, *, is_heading: bool) -> bool:
    if read_heading(left).meaning not in LABELS or right in ("", "-"):
        return False
    meaning = read_heading(right).meaning
    return not (is_heading and meaning in LABELS)


def _meaning(name: str) -> Heading:
    heading = Heading(Meaning.SKIP) if name.lower() in ("", "-", "skip", "忽略") else read_heading(name)
    if heading.meaning is None:
        raise InputError("“{name}” is not a kind of column. Use {words}, or - to skip one.", name=name, words=WORDS)
    return heading


def _constant(meaning: Meaning | None, value: str, anchor: date) -> Facts:
    if meaning is Meaning.DATE:
        if day := day_in(value, anchor):
            return Facts(day=day)
        raise InputError("“{value}” is not a date. Write it as 2026-03-05.", value=value)
    if meaning is Meaning.UNIT:
        return Facts(unit=stated_unit(value))
    name = "price_type" if meaning is Meaning.TYPE else str(meaning)
    return Facts._make(value if each == name else None for each in Facts._fields)


def stated_unit(text: str) -> str | None:
    unit = parse_unit(text)
    if text.strip() and not unit:
        raise InputError("“{text}” is not a unit of price. Write it as 元/斤, 元/公斤 or 元/只.", text=text)
    return unit


def _key(heading: str) -> str:
    return "".join(fold_characters(heading[:100]).split())
