import re
from dataclasses import dataclass
from itertools import groupby, takewhile

from shisui.engine.confinement import confined
from shisui.engine.errors import InputError
from shisui.engine.extract.attachments.kinds import FileKind, file_kind
from shisui.engine.tables.limits import check_size
from shisui.engine.tables.sheet import Sheet

__all__ = ["Attachment", "FileKind", "file_kind", "read_attachment"]

_MAX_TITLE_LENGTH = 80
_CAPTION_LINES = 3
# 附件1, an official letterhead, a document number
_ABOVE_TITLE = re.compile(
    r"附\s*[件表录]?[\s\d一二三四五六七八九十.：:-]*|.*(?:部|厅|局|委|会|室|政府)文件|.{1,15}[〔\[]\d{4}[〕\]]\s*\d+\s*号"
)


@dataclass(frozen=True)
class Attachment:
    title: str | None
    text: str  # a paragraph or a table row a line, with tabs between cells
    sheets: list[Sheet]


def read_attachment(content: bytes) -> Attachment:
    check_size(content)
    blocks = _blocks(content)
    lines = [line for block in blocks for line in _lines(block)]
    if not lines:
        raise InputError("The file has no text. It may be a scan or hold only pictures.")
    sheets = [_captioned(block, blocks, index) for index, block in enumerate(blocks) if isinstance(block, Sheet)]
    return Attachment(_title(lines), "\n".join(lines), sheets)


def _blocks(content: bytes) -> list[str | Sheet]:
    """Paragraphs and tables in reading order. Each reader is imported only when it is needed."""
    match file_kind(content):
        case FileKind.PDF:
            from shisui.engine.extract.attachments.pdf import pdf_blocks

            return confined(pdf_blocks, content)
        case FileKind.WORD:
            from shisui.engine.extract.attachments.word import word_blocks

            return confined(word_blocks, content)
        case FileKind.WORKBOOK:
            from shisui.engine.tables.reading import read_sheets

            return [*read_sheets(content)]
    raise InputError("The file is not a PDF, a Word document or a workbook.")


def _lines(block: str | Sheet) -> list[str]:
    return [block] if isinstance(block, str) else [_row_line(row) for row in block.rows if any(row)]


def _row_line(row: list[str]) -> str:
    texts = [text for text, _ in groupby(row) if text]
    if len(texts) == 1:  # a title or note merged across the table is said once
        return " ".join(texts[0].split())
    return "\t".join(" ".join(cell.split()) for cell in row).rstrip("\t")


def _captioned(sheet: Sheet, blocks: list[str | Sheet], index: int) -> Sheet:
    """The short lines above a table often give its market, date and unit."""
    nearest_first = reversed(blocks[max(0, index - _CAPTION_LINES) : index])
    above = list(takewhile(_is_caption, nearest_first))
    return Sheet(sheet.rows, sheet.name or " ".join(map(str, reversed(above))))


def _is_caption(block: str | Sheet) -> bool:
    return isinstance(block, str) and len(block) <= _MAX_TITLE_LENGTH and not block.endswith("。")


def _title(lines: list[str]) -> str | None:
    """From the text, because the title in a file's properties is usually that of the template it was made from."""
    for line in lines[:5]:
        if "\t" in line or len(line) > _MAX_TITLE_LENGTH or (len(line) > 5 and line.endswith(("。", "：", ":"))):
            break
        if not _ABOVE_TITLE.fullmatch(line):
            return line
    return None
