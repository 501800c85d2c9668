import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from shisui.engine.errors import InputError
from shisui.engine.tables.cells import squared, trim
from shisui.engine.tables.limits import check_cells

# A tie goes to the earlier one, since commas also occur inside numbers and sentences.
_DELIMITERS = "\t;|,，"
_SAMPLE_LENGTH = 100_000
_SAMPLE_LINES = 500
DECLARATION = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.I)
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how many systems keep Excel from rounding a long code


def delimited_rows(text: str) -> list[list[str]]:
    if declared := DECLARATION.match(text):  # Excel hides this line, so it is not counted as a row
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = likeliest_delimiter(text[:_SAMPLE_LENGTH])
    check_cells(text.count(delimiter) + text.count("\n"))
    rows = [list(map(trim, row)) for row in _records(text, delimiter)]
    if '="' in text:
        rows = [[code[1] if (code := _TEXT_FORMULA.fullmatch(cell)) else cell for cell in row] for row in rows]
    return squared(rows)


def likeliest_delimiter(sample: str) -> str:
    """The one that splits the most lines, most evenly. `csv.Sniffer` fails on title rows and ragged rows."""
    lines = sample.split("\n")[:_SAMPLE_LINES]

    def evenness(delimiter: str) -> int:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_DELIMITERS, key=evenness)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Strict, because a lenient reader lets one stray quotation mark swallow the rows after it."""
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            yield next(reader)
        except csv.Error as error:
            if "field limit" in str(error):
                raise InputError(
                    "Row {number} has a very long cell, or a quotation mark is not closed.", number=number
                ) from error
            if reader.line_num > start + 1 or lines[start].count('"') % 2:
                raise InputError("Row {number} has a quotation mark that is not closed.", number=number) from error
            yield _with_inner_quotes(lines[start], delimiter, number)


def _with_inner_quotes(line: str, delimiter: str, number: int) -> list[str]:
    """Read a line such as `"红富士"苹果,3.5` as Excel does."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError("Row {number} has a very long cell.", number=number) from error
