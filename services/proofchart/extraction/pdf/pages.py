"""Opens a PDF and loads its pages, one at a time."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.document import Findings, unreadable
from proofchart.extraction.pdf.artwork import Artwork, artwork_of
from proofchart.extraction.pdf.frame import Frame, Rect
from proofchart.extraction.pdf.sheet import Sheet
from proofchart.extraction.pdf.text_layer import sheet_of
from proofchart.extraction.pdf.visibility import Visibility
from proofchart.settings.limits import Limits

# PDFium keeps all that it has parsed until the document is closed.
_PAGES_PER_OPENING = 250
_TYPED_ANNOTATIONS = (pdfium.FPDF_ANNOT_WIDGET, pdfium.FPDF_ANNOT_FREETEXT)
_COVERING_ANNOTATIONS = (
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_POLYGON,
    pdfium.FPDF_ANNOT_HIGHLIGHT,
    pdfium.FPDF_ANNOT_INK,
    pdfium.FPDF_ANNOT_STAMP,
    pdfium.FPDF_ANNOT_REDACT,
)


def load_pages(
    path: Path, findings: Findings, limits: Limits
) -> Iterator[tuple[pypdfium2.PdfPage, Sheet]]:
    """Each page stays open until the next is asked for."""
    with _open(path) as document:
        findings.page_count = len(document)
        findings.title = _title(document)
        if attached := document.count_attachments():
            findings.notices.append(f"Files attached to the PDF were not read: {attached}.")
        limits.check("max_file_pages", findings.page_count, "pages")
        yield from _pages_from(document, 0)
    for first in range(_PAGES_PER_OPENING, findings.page_count, _PAGES_PER_OPENING):
        with _open(path) as document:
            yield from _pages_from(document, first)


def _pages_from(
    document: pypdfium2.PdfDocument, first: int
) -> Iterator[tuple[pypdfium2.PdfPage, Sheet]]:
    for index in range(first, min(first + _PAGES_PER_OPENING, len(document))):
        page, sheet = _load(document, index)
        yield page, sheet
        # The rest of the artwork points into the page.
        sheet.artwork = Artwork(sheet.artwork.image_share, sheet.artwork.shapes)
        page.close()


def _open(path: Path) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise unreadable("it is encrypted; save a copy without the password") from error
        raise unreadable("it is damaged, or is not a PDF; save or download it again") from error


def _title(document: pypdfium2.PdfDocument) -> str:
    try:
        title: str = document.get_metadata_value("Title")
    except UnicodeDecodeError:
        return ""
    return "" if title.strip("()").lower() in ("untitled", "anonymous") else title


def _load(document: pypdfium2.PdfDocument, index: int) -> tuple[pypdfium2.PdfPage, Sheet]:
    try:
        page = document[index]
        if _annotations(page, _TYPED_ANNOTATIONS):
            # What was typed into a form shows on the page, but is not in its text layer.
            pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
            page.close()
            page = document[index]
        return page, _visible_text(page)
    except pypdfium2.PdfiumError as error:
        raise unreadable(f"page {index + 1} is damaged; save or download it again") from error


def _visible_text(page: pypdfium2.PdfPage) -> Sheet:
    left, bottom, right, top = page.get_bbox()
    frame = Frame(left, bottom, right, top, pdfium.FPDFPage_GetRotation(page.raw) % 4)
    artwork = artwork_of(page, frame)
    visibility = Visibility(page, frame, artwork)
    covers = [frame.upright(0, *rect) for rect in _annotations(page, _COVERING_ANNOTATIONS)]
    text_page = page.get_textpage()
    sheet = sheet_of(text_page, frame, visibility.unseen(text_page, covers))
    text_page.close()
    sheet.artwork = artwork
    sheet.has_hidden_text |= visibility.has_hidden_text
    if visibility.has_ocr_layer and any(sheet.strips.values()):
        sheet.is_ocr = True
        for strips in sheet.strips.values():
            for strip in strips:
                strip.ocr = True
    return sheet


def _annotations(page: pypdfium2.PdfPage, subtypes: tuple[int, ...]) -> list[Rect]:
    rects = []
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        if pdfium.FPDFAnnot_GetSubtype(annotation) in subtypes:
            pdfium.FPDFAnnot_GetRect(annotation, rect := pdfium.FS_RECTF())
            left, right = sorted((rect.left, rect.right))
            bottom, top = sorted((rect.bottom, rect.top))
            rects.append((left, bottom, right, top))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return rects
