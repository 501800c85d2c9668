from collections.abc import Iterator

from shisui.engine.errors import InputError
from shisui.engine.extract.attachments.reading import file_kind, read_attachment
from shisui.engine.extract.parsing import parse_page
from shisui.engine.extract.records.context import lines_before
from shisui.engine.opinion.spot_checks.check import Check, is_farm_input
from shisui.engine.opinion.spot_checks.rows import sheet_checks
from shisui.engine.tables.html import node_text, table_rows
from shisui.engine.tables.reading import read_sheets
from shisui.engine.tables.sheet import Sheet

__all__ = ["Check", "checks_in", "is_farm_input"]


def checks_in(content: bytes, title: str = "") -> list[Check]:
    """The samples in a page or file, none if it cannot be read. `title` is the notice's, or the file's name."""
    try:
        return [check for sheet in _sheets(content) for check in sheet_checks(sheet, title)]
    except InputError:
        return []


def _sheets(content: bytes) -> list[Sheet]:
    if file_kind(content):
        return read_attachment(content).sheets
    start = content[:5_000]
    if b"<" not in start or b"<Workbook" in start:  # CSV, or the XML that sites serve as .xls
        return read_sheets(content)
    return list(_page_sheets(content))


def _page_sheets(content: bytes) -> Iterator[Sheet]:
    if b"<table" not in content.lower():
        return
    for table in parse_page(content).css("table"):
        if len(rows := table_rows(table)) > 1 and len(rows[0]) > 2:
            captions = [node_text(child) for child in table.iter() if child.tag == "caption"]
            yield Sheet(rows, " ".join(captions or lines_before(table)[:1]))
