"""Any file of rows to sheets, going by its content, since the name is often wrong."""

from itertools import chain

from shisui.engine.confinement import confined
from shisui.engine.errors import InputError
from shisui.engine.tables.delimited import delimited_rows
from shisui.engine.tables.limits import check_size, check_text
from shisui.engine.tables.markup import is_markup, markup_sheets
from shisui.engine.tables.sheet import Sheet
from shisui.engine.text.decoding import decode_file

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheets(content: bytes) -> list[Sheet]:
    """The sheets that hold anything, at least one. All the rows of a sheet have the same length."""
    check_size(content)
    sheets = [sheet for sheet in _sheets(content) if sheet.rows]
    if not sheets:
        raise InputError("The file is empty.")
    check_text(sum(sum(map(len, chain.from_iterable(sheet.rows))) for sheet in sheets))
    return sheets


def _sheets(content: bytes) -> list[Sheet]:
    if content.startswith(WORKBOOKS):
        from shisui.engine.tables.workbook import workbook_sheets

        return confined(workbook_sheets, content)
    text = file_text(content)
    return confined(markup_sheets, text) if is_markup(text) else [Sheet(delimited_rows(text))]


def file_text(content: bytes) -> str:
    refuse_other_files(content)
    try:
        text = decode_file(content)
    except UnicodeDecodeError as error:
        raise InputError("The file's text is damaged or mixes encodings. Save it again as UTF-8 or .xlsx.") from error
    if "\x00" in text.rstrip("\x00\n"):
        raise InputError("The file is neither a spreadsheet nor text in a known encoding. Save it as .xlsx or CSV.")
    return text


def refuse_other_files(content: bytes) -> None:
    if content.startswith(b"%PDF-"):
        raise InputError("The file is a PDF, not a spreadsheet.")
    if content.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        raise InputError("The file is a picture, not a spreadsheet.")
    if content.startswith((b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")):
        raise InputError("The file is an archive, not a spreadsheet.")
    if content.startswith(b"{\\rtf"):
        raise InputError("The file is a Word document, not a spreadsheet.")
