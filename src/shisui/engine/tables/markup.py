"""The "Excel files" that web sites make out of HTML or Excel 2003 XML."""

import re
from collections import Counter
from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from shisui.engine.confinement import too_demanding
from shisui.engine.errors import InputError
from shisui.engine.tables.cells import cell_text, squared
from shisui.engine.tables.html import node_text, table_rows
from shisui.engine.tables.limits import check_cells
from shisui.engine.tables.sheet import Sheet

MAX_UNCLOSED_TAGS = 1_000

_SPREADSHEET = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_SPREADSHEET}}}"
_START = re.compile(r"\s*<(?:[?!]|[a-z][\w:]*[\s/>])", re.I)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)", re.I)
_NEVER_NESTED = {"a", "br", "col", "hr", "img", "input", "li", "link", "meta", "option", "p", "td", "th", "tr"}


def is_markup(text: str) -> bool:
    return _START.match(text) is not None


def markup_sheets(text: str) -> list[Sheet]:
    if re.search(r"<(?:\w+:)?Workbook\s", text[:5_000]) and _SPREADSHEET in text[:5_000]:
        return _xml_sheets(text)
    return _html_sheets(text)


def _html_sheets(text: str) -> list[Sheet]:
    _check_nesting(text)
    try:
        tables = LexborHTMLParser(text).css("table")
    except SelectolaxError as error:  # any text is HTML, so it ran out of memory
        raise too_demanding() from error
    sheets = []
    for table in tables:
        if rows := squared(table_rows(table)):
            caption = next((node_text(child) for child in table.iter() if child.tag == "caption"), "")
            sheets.append(Sheet(rows, caption))
    if not sheets:
        raise InputError("The file is a web page or XML with no readable table. Save it from Excel as .xlsx.")
    return sheets


def _check_nesting(text: str) -> None:
    """Parsing HTML is quadratic in its depth."""
    check_cells(text.count("<") // 2)
    unclosed: Counter[str] = Counter()
    for tag in _TAG.finditer(text):
        if (name := tag[2].lower()) not in _NEVER_NESTED:
            unclosed[name] = max(0, unclosed[name] + (-1 if tag[1] else 1))
            if max(unclosed[name], len(unclosed)) > MAX_UNCLOSED_TAGS:
                raise InputError("The file's tags nest more than {limit} deep.", limit=f"{MAX_UNCLOSED_TAGS:,}")


def _xml_sheets(text: str) -> list[Sheet]:
    if "<!ENTITY" in text:
        raise InputError("The XML declares entities, which a spreadsheet never does.")
    sheets = []
    cells = 0
    try:
        for worksheet in ElementTree.fromstring(text.lstrip()).iterfind(f"{_SS}Worksheet"):
            rows = squared(_xml_rows(worksheet))
            check_cells(cells := cells + sum(map(len, rows)))
            sheets.append(Sheet(rows, worksheet.get(f"{_SS}Name", "")))
    except ElementTree.ParseError as error:
        raise InputError("The Excel XML is damaged at line {number}.", number=error.position[0]) from error
    return sheets


def _xml_rows(worksheet: ElementTree.Element) -> list[list[str]]:
    rows: list[list[str]] = []
    top = width = covered = 0
    for row in worksheet.iterfind(f"{_SS}Table/{_SS}Row"):
        top = _count(row, "Index") or top + 1
        left = 0
        for cell in row.iterfind(f"{_SS}Cell"):
            left = _count(cell, "Index") or left + 1
            bottom, right = top + _count(cell, "MergeDown"), left + _count(cell, "MergeAcross")
            if text := _xml_text(cell):
                width = max(width, right)
                covered += (bottom - top + 1) * (right - left + 1)
                check_cells(max(covered, width * max(bottom, len(rows))))
                rows += [[] for _ in range(bottom - len(rows))]
                for places in rows[top - 1 : bottom]:
                    places += [""] * (right - len(places))
                    places[left - 1 : right] = [text] * (right - left + 1)
            left = right
        top += _count(row, "Span")
    return rows


def _count(element: ElementTree.Element, attribute: str) -> int:
    value = element.get(_SS + attribute, "")
    return int(value[:12]) if value.isdecimal() else 0


def _xml_text(cell: ElementTree.Element) -> str:
    data = cell.find(f"{_SS}Data")
    if data is None:
        return ""
    text, kind = cell_text("".join(data.itertext())), data.get(f"{_SS}Type")
    if kind == "DateTime":
        text = text.removesuffix(".000").replace("T", " ")
        return text.removeprefix("1899-12-31 ").removesuffix(" 00:00:00")  # a time alone is stored on day zero
    if kind == "Number" and re.fullmatch(r"-?[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]{1,2})?", text):
        return cell_text(float(text))
    return text
