"""Word's own charts, with editable data. Their XML is the same as in Excel, so XlsxWriter writes it."""

from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import xlsxwriter
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from shisui.apps.briefings.content import Chart
from shisui.apps.briefings.word.styles import writable
from shisui.engine.plotting import value_labels

_SHEET = "Data"
_AXIS = {"num_font": {"size": 8}, "minor_tick_mark": "none"}
_DASHES = ("solid", "dash", "square_dot", "dash_dot")
_DRAWING = f"""<w:drawing {nsdecls("w", "wp", "a", "c", "r")}><wp:inline>
<wp:extent cx="{Cm(15.5)}" cy="{Cm(6)}"/><wp:docPr id="{{number}}" name="Chart {{number}}"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:chart r:id="{{part}}"/>
</a:graphicData></a:graphic></wp:inline></w:drawing>"""


def add_chart(paragraph: Paragraph, chart: Chart, number: int) -> None:
    workbook, package = _workbook(chart), paragraph.part.package
    # The link to the data is a part's first relationship, and the schema puts it before the print settings.
    xml = ZipFile(BytesIO(workbook)).read("xl/charts/chart1.xml")
    xml = xml.replace(b"<c:printSettings>", b'<c:externalData r:id="rId1"/><c:printSettings>')
    xml = xml.replace(b"</c:ser>", b'<c:smooth val="0"/></c:ser>')  # a curve would show prices that nobody quoted
    part = Part(PackURI(f"/word/charts/chart{number}.xml"), CONTENT_TYPE.DML_CHART, xml, package)
    data = Part(PackURI(f"/word/embeddings/chart{number}.xlsx"), CONTENT_TYPE.SML_SHEET, workbook, package)
    part.relate_to(data, RELATIONSHIP_TYPE.PACKAGE)
    drawing = _DRAWING.format(number=number, part=paragraph.part.relate_to(part, RELATIONSHIP_TYPE.CHART))
    paragraph.add_run().element.append(parse_xml(drawing))


def _workbook(chart: Chart) -> bytes:
    file = BytesIO()
    days = [chart.first + timedelta(days=offset) for offset in range((chart.last - chart.first).days + 1)]
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet, drawn = workbook.add_worksheet(_SHEET), workbook.add_chart({"type": "line"})
        sheet.write_column(1, 0, [f"{day:%m-%d}" for day in days])
        for column, (line, (colour, _dashes)) in enumerate(chart.legend, 1):
            sheet.write_string(0, column, writable(line.name.words))
            sheet.write_column(1, column, [line.values.get(day) for day in days])
            drawn.add_series(
                {
                    "name": [_SHEET, 0, column],
                    "categories": [_SHEET, 1, 0, len(days), 0],
                    "values": [_SHEET, 1, column, len(days), column],
                    "line": {"color": colour, "width": 1.5, "dash_type": _DASHES[column - 1]},
                    "marker": {"type": "circle", "size": 3, "fill": {"color": colour}, "border": {"color": colour}},
                }
            )
        values = [value for line in chart.lines for value in line.values.values()]
        ticks = value_labels(min(values) * 0.97, max(values) * 1.03)
        drawn.set_y_axis(
            _AXIS | {"min": min(ticks), "major_gridlines": {"visible": True, "line": {"color": "#dddddd"}}}
        )
        drawn.set_x_axis(_AXIS | {"interval_unit": max(len(days) // 7, 1)})
        drawn.set_title({"none": True})
        drawn.set_legend({"position": "bottom", "font": {"size": 8}})
        sheet.insert_chart(1, len(chart.lines) + 2, drawn)
    return file.getvalue()
