"""An empty A4 document with the fonts that every Chinese Word and WPS has."""

import re

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

TEXT_WIDTH = Cm(16)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Font, points, colour, and the points of space before and after.
_PARAGRAPHS = {
    "Normal": ("宋体", 11, "000000", 0, 6),
    "Title": ("黑体", 22, "1D4F35", 0, 8),
    "Subtitle": ("宋体", 11, "5C655B", 0, 12),
    "Heading 1": ("黑体", 15, "1D4F35", 16, 6),
    "Heading 2": ("黑体", 12, "000000", 10, 4),
    "Caption": ("黑体", 10.5, "000000", 8, 2),
    "List Bullet": ("宋体", 11, "000000", 4, 0),
    "List Continue": ("宋体", 9.5, "444444", 0, 2),
    "Note": ("宋体", 9, "5C655B", 4, 6),
    "Alert": ("黑体", 11, "A82A1C", 0, 6),
    "Cell": ("宋体", 9.5, "000000", 2, 2),
    "Figure Cell": ("宋体", 9.5, "000000", 2, 2),
}


def writable(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def blank_document(marking: str) -> Document:
    document = docx.Document()
    for name, look in _PARAGRAPHS.items():
        _set_style(document, name, *look)
    styles = document.styles
    styles["Title"].paragraph_format.alignment = styles["Subtitle"].paragraph_format.alignment = (
        WD_ALIGN_PARAGRAPH.CENTER
    )
    styles["Figure Cell"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    styles["Caption"].paragraph_format.keep_with_next = True
    link = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font
    link.color.rgb, link.underline = RGBColor.from_string("1F5FA8"), True
    for language in styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "zh-CN")
    _set_page(document, marking)
    return document


def _set_style(document: Document, name: str, font: str, points: float, colour: str, before: int, after: int) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
    fonts.attrib.clear()  # the theme's fonts would override these
    fonts.set(qn("w:eastAsia"), font)
    style.font.name, style.font.size, style.font.italic = "Times New Roman", Pt(points), False
    style.font.color.rgb = RGBColor.from_string(colour)
    style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)


def _set_page(document: Document, marking: str) -> None:
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = Cm(2.5)
    if marking:
        header = section.header.paragraphs[0]
        header.text, header.style = marking, "Alert"
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
