"""A briefing's content as a Word file."""

from copy import deepcopy
from io import BytesIO
from itertools import count
from typing import Any

from django.utils import timezone
from django.utils.encoding import iri_to_uri
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu
from docx.text.paragraph import Paragraph as WordParagraph

from shisui.apps.briefings.content import Block, Chart, Content, Entry, Heading, Paragraph, Table, Text
from shisui.apps.briefings.word.charts import add_chart
from shisui.apps.briefings.word.styles import TEXT_WIDTH, blank_document, writable

_WORDY_SHARE = 2.5  # how many columns of figures one of words is as wide as


def word_file(content: Content, site_url: str) -> bytes:
    """Without the site's address, only the links to other sites are made."""
    writer = _Writer(content, site_url.rstrip("/"))
    for block in content.blocks:
        writer.add(block)
    file = BytesIO()
    writer.document.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, content: Content, site_url: str) -> None:
        self.document, self._site_url = blank_document(content.marking), site_url
        self._charts, self._links = count(1), count(1)
        # python-docx searches every style at each use of one, which would be most of the time taken.
        self._style_ids = {style.name: style.style_id for style in self.document.styles}
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = content.title, "", ""
        properties.created = properties.modified = timezone.now()
        self._paragraph("Title", Text(content.title))
        self._paragraph("Subtitle", Text(content.subtitle))
        if content.marking:
            self._paragraph("Alert", Text(content.marking))

    def add(self, block: Block) -> None:
        match block:
            case Heading(words, level):
                self._paragraph(f"Heading {level}", Text(words))
            case Paragraph(words, tone):
                self._paragraph(tone.capitalize() or "Normal", Text(words))
            case Entry(title, facts, summary):
                self._paragraph("List Bullet", title).paragraph_format.keep_with_next = True
                self._paragraph("List Continue", *facts)
                if summary:
                    self._paragraph("List Continue", Text(summary))
            case Table():
                self._table(block)
            case Chart():
                self._paragraph("Caption", Text(block.title))
                add_chart(self._paragraph("Normal"), block, next(self._charts))
                self._paragraph("Note", *(line.name for line in block.lines))

    def _table(self, table: Table) -> None:
        shares = [_WORDY_SHARE if column < table.wordy_columns else 1 for column in range(len(table.headings))]
        written = self.document.add_table(0, len(shares), "Table Grid")
        written.autofit = False
        for column, share in zip(written.columns, shares, strict=True):
            column.width = Emu(int(TEXT_WIDTH * share / sum(shares)))
        header = written.add_row()
        for number, cell in enumerate(header.cells):
            cell.paragraphs[0]._p.style = self._style_ids["Cell" if number < table.wordy_columns else "Figure Cell"]
        for texts in table.rows:
            row = deepcopy(header._tr)  # many times quicker than building it
            for element, text in zip(list(row.iter(qn("w:p"))), texts, strict=True):
                self._write(element, text)
            written._tbl.append(row)
        header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeated on each page
        for cell, heading in zip(header.cells, table.headings, strict=True):
            cell.paragraphs[0].add_run(heading).bold = cell.paragraphs[0].paragraph_format.keep_with_next = True
        self._paragraph("Cell")  # or Word would join it to the next table

    def _paragraph(self, style: str, *texts: Text) -> WordParagraph:
        paragraph = self.document.add_paragraph()
        paragraph._p.style = self._style_ids[style]
        for number, text in enumerate(texts):
            if number:
                paragraph.add_run(" · ")
            self._write(paragraph._p, text)
        return paragraph

    def _write(self, paragraph: BaseOxmlElement, text: Text) -> None:
        parent = paragraph
        if address := self._address(text.link):
            name = f"link{next(self._links)}"
            self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, name, is_external=True)
            parent = _child(paragraph, "w:hyperlink", {qn("r:id"): name})
        run = _child(parent, "w:r", {})
        if address:
            _child(_child(run, "w:rPr", {}), "w:rStyle", {qn("w:val"): self._style_ids["Hyperlink"]})
        words = _child(run, "w:t", {})
        words.text = writable(text.words)

    def _address(self, link: str) -> str:
        if link.startswith("/"):
            link = self._site_url and self._site_url + link
        return iri_to_uri(writable(link))


def _child(parent: Any, tag: str, attributes: dict[str, str]) -> Any:
    child = parent.makeelement(qn(tag), attributes)
    parent.append(child)
    return child
