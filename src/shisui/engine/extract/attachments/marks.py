"""What is drawn on a PDF's pages: characters and straight lines, in points from the top left as the page is shown."""

import ctypes
import math
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from shisui.engine.errors import InputError

MAX_PAGES = 500
MAX_CHARACTERS = 1_000_000
MAX_PATH_POINTS = 40_000  # on one page; more is a drawing, not a table
MAX_RULE_WIDTH = 2.5
_MOST_STAMPED_CHARACTERS = 30  # a scanner may add a page number and its own name

_Point = tuple[float, float]


class Mark(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str = ""

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


class Page(NamedTuple):
    width: float
    characters: list[Mark]
    rules: list[Mark]
    is_scan: bool


def read_pages(content: bytes) -> list[Page]:
    """PDFium is not thread-safe, so this runs only in a confined process."""
    try:
        with pypdfium2.PdfDocument(content) as document:
            return list(_pages(document))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("The PDF is protected by a password. Save a copy without one.") from error
        raise InputError("The PDF is damaged or was cut short. Save or download it again.") from error


def _pages(document: Any) -> Iterator[Page]:
    if len(document) > MAX_PAGES:
        raise InputError("The PDF has more than {limit} pages. Split it into smaller files.", limit=MAX_PAGES)
    count = 0
    for page in document:
        text = page.get_textpage()
        if (count := count + text.count_chars()) > MAX_CHARACTERS:
            raise InputError(
                "The PDF has more than {limit} characters. Split it into smaller files.", limit=f"{MAX_CHARACTERS:,}"
            )
        shown = _as_shown(page)
        yield Page(page.get_width(), list(_characters(text, shown)), list(_rules(page, shown)), _is_scan(page, text))
        page.close()


def _is_scan(page: Any, text: Any) -> bool:
    return text.count_chars() <= _MOST_STAMPED_CHARACTERS and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _as_shown(page: Any) -> Any:
    left, bottom, right, top = page.get_bbox()
    turns = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return pypdfium2.PdfMatrix(*turns[page.get_rotation()])


def _characters(text: Any, shown: Any) -> Iterator[Mark]:
    box, handle = raw.FS_RECTF(), text.raw
    for index in range(text.count_chars()):
        slant = raw.FPDFText_GetCharAngle(handle, index) % (math.pi / 2)
        if raw.FPDFText_IsGenerated(handle, index) or math.radians(25) < slant < math.radians(65):  # a watermark
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        (x1, y1), (x2, y2) = shown.on_point(box.left, box.top), shown.on_point(box.right, box.bottom)
        character = _character(raw.FPDFText_GetUnicode(handle, index))
        if character.isspace():
            character = " "
        yield Mark(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2), character)


def _character(code: int) -> str:
    if code == 2:  # PDFium's sign for a hyphen that ends a line
        return "-"
    return chr(code) if 9 <= code <= 0x10FFFF else "\ufffd"


def _rules(page: Any, shown: Any) -> Iterator[Mark]:
    """A table's lines are either stroked, or filled as thin rectangles."""
    room = MAX_PATH_POINTS
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    for path in islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH]), MAX_PATH_POINTS):
        if (room := room - raw.FPDFPath_CountSegments(path)) < 0:
            return
        raw.FPDFPath_GetDrawMode(path, fill, stroked)
        for figure in _figures(path, shown):
            for points in pairwise(figure) if stroked.value else [figure]:
                xs, ys = zip(*points, strict=True)
                thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
                if thickness <= MAX_RULE_WIDTH < length:
                    yield Mark(min(xs), min(ys), max(xs), max(ys))


def _figures(path: Any, shown: Any) -> list[list[_Point]]:
    matrix, holder = path.get_matrix(), path.container
    while holder is not None:
        matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
    matrix = matrix.multiply(shown)
    figures: list[list[_Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    return figures
