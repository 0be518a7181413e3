"""Reads a PDF into lines: the body in reading order, each page's notes after its last paragraph."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from proofchart.extraction.clauses import with_clauses
from proofchart.extraction.document import Findings, Line, Opens
from proofchart.extraction.layout.furniture import without_furniture
from proofchart.extraction.layout.margins import without_margins
from proofchart.extraction.layout.page import Page, Strip, rows_of
from proofchart.extraction.layout.paragraphs import Paragraphs
from proofchart.extraction.layout.testimony import Testimony, reads_as_testimony
from proofchart.extraction.pdf.columns import columns_of
from proofchart.extraction.pdf.footnotes import Footnotes, Note, without_marks
from proofchart.extraction.pdf.notices import notices_of
from proofchart.extraction.pdf.ocr import Ocr
from proofchart.extraction.pdf.pages import load_pages
from proofchart.extraction.pdf.rows import joined, lines_of
from proofchart.extraction.pdf.sheet import Sheet
from proofchart.extraction.sentences import ends_sentence
from proofchart.extraction.signs import Signs
from proofchart.settings.limits import Limits

_FOOT_SHARE = 0.15


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    return with_clauses(_lines(path, findings, limits))


def _lines(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    ocr = Ocr(limits)
    loaded: dict[int, tuple[Sheet, list[Page]]] = {}
    hiding: list[int] = []
    undecoded: list[int] = []

    def pages() -> Iterator[Page]:
        for number, sheet in enumerate(ocr.read(load_pages(path, findings, limits)), 1):
            body, turned = sheet.pages(number)
            loaded[number] = sheet, turned
            if sheet.has_hidden_text:
                hiding.append(number)
            yield body

    flow = _Flow(findings.signs)
    cleaned = without_furniture(without_margins(pages()))
    for number, group in groupby(cleaned, key=lambda page: page.number):
        sheet, turned = loaded.pop(number)
        panels = list(group)
        if is_unread := _is_unread(sheet, panels):
            findings.unread_pages.append(number)
            flow.interrupt()
        elif sheet.is_ocr:
            findings.ocr_pages.append(number)
        if any("\ufffd" in strip.text for page in panels for strip in page.strips):
            undecoded.append(number)
        for page in panels:
            yield from flow.add(page)
        for page in turned:
            page = replace(page, printed_page=panels[-1].printed_page, bates=panels[-1].bates)
            flow.set_aside(page, page.strips)
        if is_unread:
            flow.interrupt()
    yield from flow.release()
    findings.notices += notices_of(findings, ocr, hiding=hiding, undecoded=undecoded)


def _is_unread(sheet: Sheet, panels: list[Page]) -> bool:
    if sheet.is_garbled or sheet.is_ocr:
        return sheet.is_garbled
    return sheet.artwork.outweighs(sum(len(s.text) for page in panels for s in page.strips))


class _Flow:
    """Holds footnotes back until the paragraph that runs past them has ended."""

    def __init__(self, signs: Signs) -> None:
        self._paragraphs, self._testimony = Paragraphs(), Testimony()
        self._footnotes = Footnotes(signs)
        self._held: list[Line] = []
        self._held_aside: list[Line] = []
        self._previous: Page | None = None

    def interrupt(self) -> None:
        self._paragraphs.interrupt()

    def add(self, page: Page) -> Iterator[Line]:
        if self._previous and page.skips_pages_after(self._previous):
            self.interrupt()
        self._previous = page
        columns = _columns(page)
        notes = self._footnotes.take_from(columns, page.number)
        if notes and notes[0].is_continued and self._held:
            self._hold(page, notes.pop(0))
        foot = _take_foot(page, columns[-1]) if columns else []
        for column in columns:
            self._paragraphs.divide(column)
        body = [line for column in columns for line in column]
        self._testimony.attribute(page, body)
        for line in body:
            if line.opens:
                yield from self.release()
            yield page.line(line, Opens.PARAGRAPH if line.opens else Opens.NOTHING)
        for note in notes:
            self._hold(page, note)
        self.set_aside(page, foot)

    def set_aside(self, page: Page, strips: list[Strip]) -> None:
        for strip in strips:
            strip.text = without_marks(strip.text, {})
        Paragraphs().divide(strips)
        for strip in strips:
            opens = Opens.PARAGRAPH if strip.opens else Opens.NOTHING
            self._held_aside.append(page.line(strip, opens))

    def release(self) -> list[Line]:
        lines, self._held, self._held_aside = self._held + self._held_aside, [], []
        return lines

    def _hold(self, page: Page, note: Note) -> None:
        opens = Opens.NOTHING if note.is_continued and self._held else Opens.PARAGRAPH
        for line in note.lines:
            if line.text:
                self._held.append(page.line(line, opens, note.label))
                opens = Opens.NOTHING


def _columns(page: Page) -> list[list[Strip]]:
    if page.last_margin_line:
        rows = rows_of(page.strips)
        if reads_as_testimony(" ".join(strip.text for strip in row) for row in rows):
            return [[joined(row, between_cells=" ") for row in rows]]
    return [lines_of(column) for column in columns_of(page.strips)]


def _take_foot(page: Page, column: list[Strip]) -> list[Strip]:
    """Remove small print, such as a letterhead's, that stands under an unfinished sentence."""
    for at in range(len(column) - 1, 0, -1):
        above, line = column[at - 1], column[at]
        if line.margin_line or line.baseline < (1 - _FOOT_SHARE) * page.height:
            break
        is_apart = line.baseline - above.baseline > 1.55 * above.size
        is_smaller = all(each.size < 0.93 * above.size for each in column[at:])
        is_unfinished = above.text.count(" ") > 5 and not ends_sentence(above.text)
        if is_apart and is_smaller and is_unfinished:
            foot, column[at:] = column[at:], []
            return foot
    return []
