"""Reads a PDF's text layer."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2

from proofchart.extraction.document import Findings, Line, Opens, Place, unreadable
from proofchart.extraction.sentences import ends_sentence
from proofchart.settings.limits import Limits


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    try:
        with pypdfium2.PdfDocument(path) as document:
            limits.check("max_file_pages", len(document), "pages")
            findings.page_count = len(document)
            opens = Opens.PARAGRAPH
            for number, page in enumerate(document, 1):
                text = page.get_textpage().get_text_range().replace("\ufffe", "-\n")
                if not text.strip():
                    findings.unread_pages.append(number)
                for line in filter(None, map(str.strip, text.splitlines())):
                    yield Line(line, Place(page=number), opens)
                    opens = Opens.PARAGRAPH if ends_sentence(line) else Opens.NOTHING
                page.close()
    except pypdfium2.PdfiumError as error:
        raise unreadable("it is broken or encrypted; save it again as PDF") from error
