"""Builds Word documents and workbooks for the tests."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"


def zipped(parts) -> bytes:
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _relations(targets):
    listed = "".join(
        f'<Relationship Id="{kind}" Type="{_OFFICE}/relationships/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{listed}</Relationships>'


def docx(body, *, namespace=TRANSITIONAL, prologue="", **parts) -> bytes:
    """`parts` gives the content of styles, numbering, footnotes and the like."""
    names = f'xmlns:w="{namespace}" xmlns:m="{_OFFICE}/math" xmlns:x="urn:other"'
    document = f"{prologue}<w:document {names}><w:body>{body}</w:body></w:document>"
    return zipped(
        {
            "_rels/.rels": _relations(
                {"officeDocument": "word/document.xml", "core-properties": "core.xml"}
            ),
            "core.xml": "<core><title>Supply terms</title></core>",
            "word/document.xml": document,
            "word/_rels/document.xml.rels": _relations({kind: f"{kind}.xml" for kind in parts}),
        }
        | {f"word/{kind}.xml": f"<w:{kind} {names}>{xml}</w:{kind}>" for kind, xml in parts.items()}
    )


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    runs = "".join(each if each.startswith("<") else run(each) for each in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def item(text, depth=0, of=1, mark=""):
    number = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{of}"/></w:numPr>'
    return paragraph(text, properties=f"{number}<w:rPr>{mark}</w:rPr>")


def numbering(*levels):
    """Define list 1. A level is its format, its template, and any further XML."""
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>{"".join(more)}'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for depth, (form, template, *more) in enumerate(levels)
    )
    return f'<w:abstractNum w:abstractNumId="0">{defined}</w:abstractNum>{instance(1)}'


def instance(name, overrides=""):
    return f'<w:num w:numId="{name}"><w:abstractNumId w:val="0"/>{overrides}</w:num>'


def workbook(*rows):
    book = Workbook()
    book.active.title = "Budget"
    for row in rows:
        book.active.append(row)
    return book


def xlsx(book) -> bytes:
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
