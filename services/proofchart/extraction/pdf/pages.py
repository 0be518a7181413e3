"""Opens a PDF and loads its pages, one at a time."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.document import Findings, unreadable
from proofchart.extraction.pdf.images import MOST_TEXT_OVER_A_SCAN, Artwork, artwork_of
from proofchart.extraction.pdf.text_layer import TextLayer, text_layer_of
from proofchart.settings.limits import Limits

# PDFium keeps all that it has parsed until the document is closed.
_PAGES_PER_OPENING = 250
_TYPED_ANNOTATIONS = (pdfium.FPDF_ANNOT_WIDGET, pdfium.FPDF_ANNOT_FREETEXT)


def load_pages(
    path: Path, findings: Findings, limits: Limits
) -> Iterator[tuple[TextLayer, Artwork]]:
    with _open(path) as document:
        findings.page_count = len(document)
        findings.title = _title(document)
        if attached := document.count_attachments():
            findings.notices.append(f"Files attached to the PDF were not read: {attached}.")
    limits.check("max_file_pages", findings.page_count, "pages")
    for first in range(0, findings.page_count, _PAGES_PER_OPENING):
        with _open(path) as document:
            for index in range(first, min(first + _PAGES_PER_OPENING, findings.page_count)):
                yield _load(document, index)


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


def _load(document: pypdfium2.PdfDocument, index: int) -> tuple[TextLayer, Artwork]:
    try:
        page = document[index]
        if _has_typed_annotations(page):
            # What was typed into a form shows on the page, but is not in its text layer.
            pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
            page.close()
            page = document[index]
        layer = text_layer_of(page)
        is_sparse = sum(len(strip.text) for strip in layer.strips) < MOST_TEXT_OVER_A_SCAN
        artwork = artwork_of(page) if is_sparse else Artwork()
    except pypdfium2.PdfiumError as error:
        raise unreadable(f"page {index + 1} is damaged; save or download it again") from error
    page.close()
    return layer, artwork


def _has_typed_annotations(page: pypdfium2.PdfPage) -> bool:
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        subtype = pdfium.FPDFAnnot_GetSubtype(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
        if subtype in _TYPED_ANNOTATIONS:
            return True
    return False
