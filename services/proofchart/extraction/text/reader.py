"""Reads plain text and logs."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from proofchart.extraction.clauses import begins_clause, with_clauses
from proofchart.extraction.decoding import text_of
from proofchart.extraction.document import Findings, Line, Opens
from proofchart.extraction.layout.furniture import without_furniture
from proofchart.extraction.layout.margins import without_margins
from proofchart.extraction.layout.page import Page, Strip
from proofchart.extraction.layout.paragraphs import Paragraphs
from proofchart.extraction.layout.testimony import Testimony
from proofchart.extraction.sentences import ends_sentence, runs_on
from proofchart.extraction.text.sheets import count_pages, sheets_of
from proofchart.settings.limits import Limits

_LOG_ENTRY = re.compile(r".{0,40}?(?<!\d)\d\d:\d\d:\d\d|\[?(?:\d{4}-\d\d-\d\d|\d\d:\d\d\b)")
_LOG_ENTRIES_IN_A_PASSAGE = 4
_TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]{0,30}[mK]")
_LONG_LINE = 50


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    text = _TERMINAL_COLOR.sub("", text_of(path)).rstrip()
    findings.page_count = count_pages(text)
    limits.check("max_file_pages", findings.page_count, "pages")
    return with_clauses(_lines(without_furniture(without_margins(sheets_of(text)))))


def _lines(pages: Iterable[Page]) -> Iterator[Line]:
    paragraphs, testimony = Paragraphs(), Testimony()
    previous: Page | None = None
    entries = 0
    for page in pages:
        if not page.strips:
            continue
        if not page.last_margin_line:
            _divide_at_blank_lines(page, previous)
        else:
            if previous and page.skips_pages_after(previous):
                paragraphs.interrupt()
            paragraphs.divide(page.strips)
        testimony.attribute(page, page.strips)
        for strip in page.strips:
            opens = Opens.PARAGRAPH if strip.opens else Opens.NOTHING
            is_entry = not strip.margin_line and bool(_LOG_ENTRY.match(strip.text))
            if is_entry and not opens and entries >= _LOG_ENTRIES_IN_A_PASSAGE:
                opens = Opens.PASSAGE
            entries = is_entry + (0 if opens else entries)
            yield page.line(strip, opens)
        previous = page


def _divide_at_blank_lines(page: Page, previous: Page | None) -> None:
    above = previous.strips[-1] if previous else None
    is_new_page = previous is None or previous.number != page.number
    for strip in page.strips:
        if above is None:
            strip.opens = True
        elif is_new_page:
            strip.opens = not _carries_over(above, strip)
        else:
            strip.opens = strip.file_line > above.file_line + 1
        above, is_new_page = strip, False


def _carries_over(last: Strip, first: Strip) -> bool:
    if ends_sentence(last.text) or begins_clause(first.text):
        return False
    is_wrapped = len(last.text.strip()) > _LONG_LINE and first.left <= last.left
    return is_wrapped or runs_on(last.text, first.text)
