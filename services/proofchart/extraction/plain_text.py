"""Reads plain text and logs."""

from collections.abc import Iterator
from pathlib import Path

from proofchart.extraction.clauses import with_clauses
from proofchart.extraction.decoding import text_of
from proofchart.extraction.document import Findings, Line, Opens, Place
from proofchart.settings.limits import Limits


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    pages = text_of(path).rstrip().split("\f")
    limits.check("max_file_pages", len(pages), "pages")
    findings.page_count = len(pages)
    return with_clauses(_lines(pages))


def _lines(pages: list[str]) -> Iterator[Line]:
    first_line = 1
    for number, page in enumerate(pages, 1):
        opens = Opens.PARAGRAPH
        for at, text in enumerate(page.split("\n"), first_line):
            if text := text.rstrip():
                yield Line(text, Place(page=number, line=at), opens)
            opens = Opens.NOTHING if text else Opens.PARAGRAPH
        first_line += page.count("\n")
