"""Columns of text to numbers."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from shisui.engine.readings.layouts.layout import DecimalMark
from shisui.engine.readings.layouts.words import NO_VALUE, UNIT

_EDGES = " \t\r\xa0\u3000\u200b\u200e\ufeff\x1a\"'="
_WITH_UNIT = rf"^([+-]?[0-9.,' ]*[0-9]\.?(?:[eE][+-]?[0-9]+)?)\s*((?i){UNIT})?$"
_EITHER = r"^[+-]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}$"  # 1,234 and 1.234 mean different things in different countries
_GROUPED = r"^[+-]?[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+(?:[{mark}][0-9]*)?$"


class Marks(NamedTuple):
    decimal: DecimalMark | None  # None where no number depends on it
    proven: bool = False
    doubtful: str = ""  # a number that could be read both ways


def tidied(texts: pl.Series) -> pl.Series:
    return texts.str.strip_chars(_EDGES).replace("", None)


def are_blank(texts: pl.Series) -> pl.Series:
    return texts.is_null() if _are_plain(texts) else tidied(texts).str.contains(NO_VALUE).fill_null(True)


def _are_plain(texts: pl.Series) -> bool:
    """Most columns hold bare numbers, and compiling a pattern for each would take most of a wide file's time."""
    return texts.cast(pl.Float64, strict=False).is_finite().sum() == len(texts) - texts.null_count()


def read_numbers(texts: pl.Series, decimal: DecimalMark, *, one_unit: bool = False) -> pl.Series:
    """Null where there is no number. With `one_unit`, also where another unit is attached than most have."""
    plain = texts if decimal == "." else texts.str.replace_many([",", "."], [".", "?"])
    numbers = plain.cast(pl.Float64, strict=False)
    if numbers.null_count() > texts.null_count():
        others = (numbers.is_null() & texts.is_not_null()).arg_true()
        written = texts.gather(others)
        different = written.unique()
        digits, units = _split(different)
        values = _dressed(digits, decimal)
        if one_unit and units.drop_nulls().n_unique() > 1:
            values = values.set((units != attached_unit(written)).fill_null(False), None)
        numbers = numbers.scatter(others, written.replace_strict(different, values, return_dtype=pl.Float64))
    return numbers if numbers.is_finite().all() else numbers.set(~numbers.is_finite().fill_null(True), None)


def attached_unit(texts: pl.Series) -> str:
    """The ℃ of 25.3℃."""
    units = _split(texts.head(500))[1].drop_nulls()
    return str(units.mode().min()) if len(units) else ""


def decimal_marks(columns: Iterable[pl.Series], delimiter: str) -> Marks:
    digits = [each for texts in columns if len(each := _split(texts.unique().sort())[0].drop_nulls())]
    if not digits:
        return Marks(None)
    every = pl.concat(digits)
    commas, points = (every.filter(every.str.contains(_EITHER.format(mark=mark))) for mark in ",.")
    by_comma, by_point = _proves(every, ",", "."), _proves(every, ".", ",")
    if by_comma and by_point:
        return Marks(".", doubtful=commas[0] if len(commas) else "")
    if by_comma or by_point:
        return Marks("," if by_comma else ".", proven=True)
    if not len(commas):
        return Marks("." if len(points) else None)
    # Loggers write a fixed number of decimals, while thousands come and go with the size of a value.
    fixed = sum(each.str.contains(",").all() for each in digits)
    if not len(points) and fixed >= (1 if delimiter == ";" else 2) and delimiter != ",":
        return Marks(",")
    return Marks(".", doubtful=commas[0] if fixed or len(points) or delimiter == ";" else "")


def _proves(digits: pl.Series, mark: str, group: str) -> bool:
    decimals = digits.str.contains(rf"^[^{mark}]*[{mark}][0-9]+(?:[eE].*)?$")
    repeated_groups = digits.str.contains(rf"[{group}][0-9]{{3}}[{group}][0-9]{{3}}$")
    return bool(((decimals & ~digits.str.contains(_EITHER.format(mark=mark))) | repeated_groups).any())


def _split(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    if _are_plain(texts):
        return texts, texts.clear(len(texts))
    plain = tidied(texts).str.normalize("NFKC").str.replace(r"^[−–]\s?|^- ", "-").str.replace("’", "'")
    plain = plain.str.replace(r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", "-$1$2")  # as a spreadsheet shows negatives
    return plain.str.extract(_WITH_UNIT, 1), plain.str.extract(_WITH_UNIT, 2)


def _dressed(digits: pl.Series, decimal: DecimalMark) -> pl.Series:
    """A number that can be read in only one way is read so, whatever the file's decimal mark."""
    other = "," if decimal == "." else "."
    text = pl.first()
    plain = (
        pl.when(text.str.contains(_GROUPED.format(group=f"{other}' ", mark=decimal)))
        .then(text.str.replace_all(f"[{other}' ]", ""))
        .when(
            text.str.contains(_GROUPED.format(group=f"{decimal}' ", mark=other))
            & text.str.contains("[0-9][^0-9].*[^0-9]")
        )
        .then(text.str.replace_all(f"[{decimal}' ]", ""))
        .otherwise(text)
    )
    return digits.to_frame().select(plain.str.replace(",", ".").cast(pl.Float64, strict=False)).to_series()
