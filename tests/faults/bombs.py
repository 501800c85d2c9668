"""Small files that would take gigabytes, or hours, to read in the obvious way."""

import gzip
import io
import struct
import zipfile
import zlib
from functools import cache

import docx
import xlsxwriter
from PIL import Image

MEGABYTE = 1 << 20
DEEP = 100_000
_SHEET, _DOCUMENT = "xl/worksheets/sheet1.xml", "word/document.xml"
_WORD = b'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>%s</w:body></w:document>'
_EXCEL_XML = '<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet>'


@cache
def _deflated_spaces(megabytes):
    """A flushed block stands alone, so it is compressed once and repeated."""
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(b" " * MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + packer.flush()


def workbook(text="品名"):
    with xlsxwriter.Workbook(file := io.BytesIO()) as workbook:
        workbook.add_worksheet().write(0, 0, text)
    return file


def _document():
    docx.Document().save(file := io.BytesIO())
    return file


def _with_part(package, name, content, method=zipfile.ZIP_DEFLATED, **claims):
    """`claims` replace what the archive's directory says of the part."""
    with zipfile.ZipFile(package) as old, zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for other in filter(name.__ne__, old.namelist()):
            new.writestr(other, old.read(other))
        new.writestr(name, content, method)
        for claim, value in claims.items():
            setattr(new.getinfo(name), claim, value)
    return file.getvalue()


def _inflating(package, name, stated_size):
    claims = {"compress_type": zipfile.ZIP_DEFLATED, "file_size": stated_size, "CRC": zlib.crc32(b" " * 100)}
    return _with_part(package, name, _deflated_spaces(3000), zipfile.ZIP_STORED, **claims)


def _with_rows(rows, text="品名"):
    return _with_part(workbook(text), _SHEET, f"<worksheet><sheetData>{rows}</sheetData></worksheet>")


def _pdf(stream):
    page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>"
    contents = b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(stream), stream)
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count 1/Kids[3 0 R]>>", page, contents]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def _picture(kind, **options):
    Image.new("RGB", (16, 16)).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def _png(side):
    small = _picture("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def _progressive_jpeg(side):
    small = _picture("JPEG", progressive=True, subsampling=0)
    return small.replace(b"\x08\0\x10\0\x10", struct.pack(">BHH", 8, side, side), 1)


def _webp(side):
    small = _picture("WEBP", lossless=True)
    return small[:21] + struct.pack("<I", (side - 1) << 14 | (side - 1)) + small[25:]


WORKBOOKS = {
    "inflating.xlsx": lambda: _inflating(workbook(), _SHEET, 2000 * MEGABYTE),
    "lying.xlsx": lambda: _inflating(workbook(), "xl/sharedStrings.xml", 100),
    "repeated-text.xlsx": lambda: _with_rows('<row><c t="s"><v>0</v></c></row>' * DEEP, "菜" * 30_000),
}
DOCUMENTS = {
    "lying.docx": lambda: _inflating(_document(), _DOCUMENT, 100),
    "crowded.docx": lambda: _with_part(_document(), _DOCUMENT, _WORD % (b"<w:p></w:p>" * 8_000_000)),
    "inflating.pdf": lambda: _pdf(b"x\x9c" + _deflated_spaces(3000)),
}
TREES = {
    "deep.json": lambda: b'{"a":[' * DEEP + b"]}" * DEEP,
    "crowded.json": lambda: b"[" + b"[[]]," * 5_000_000 + b"[]]",
    "deep.xml": lambda: b"<?xml version='1.0'?>" + b"<a>" * DEEP + b"</a>" * DEEP,
    "entities.xml": lambda: (
        '<!DOCTYPE a [<!ENTITY e0 "ha">'
        + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        + "]><a>&e12;</a>"
    ).encode(),
    "deep-xml.xls": lambda: (
        f"{_EXCEL_XML}<Table>{'<Row><Cell>' * DEEP}{'</Cell></Row>' * DEEP}</Table></Worksheet></Workbook>".encode()
    ),
    "many-names.xls": lambda: ("<html>" + "".join(f"<x{n}>" for n in range(DEEP)) + "</p>" * DEEP).encode(),
    "unclosed-bold.xls": lambda: ("<html><p>" + "".join(f"<b id={n}>" for n in range(900)) + "<p>x" * DEEP).encode(),
    "spanning.xls": lambda: f"<table><tr><td colspan=250 rowspan=0>{'菜' * 3 * DEEP}<td>1{'<tr><td>1' * 15}".encode(),
}
LINES = {
    "deep.jsonl": lambda: b'{"text":' + b"[" * DEEP + b"]" * DEEP + b"}",
    "blank.jsonl.gz": lambda: gzip.compress(b"\n" * MEGABYTE) * 3000,
}
SETTINGS = {
    "deep.toml": lambda: b"a = " + b"[" * DEEP + b"]" * DEEP,
    "dotted.toml": lambda: b"a." * DEEP + b"a = 1",
}
PICTURES = {
    "wide.png": lambda: _png(60_000),
    "progressive.jpg": lambda: _progressive_jpeg(13_000),
    "wide.webp": lambda: _webp(16_000),
}
