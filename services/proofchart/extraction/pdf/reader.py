"""Reads a PDF into lines: the body in reading order, each page's notes after its last paragraph."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from proofchart.extraction.clauses import with_clauses
from proofchart.extraction.document import Findings, Line, Opens
from proofchart.extraction.layout.furniture import without_furniture
from proofchart.extraction.layout.margins import without_margins
from proofchart.extraction.layout.page import Page, Strip, rows_of
from proofchart.extraction.layout.paragraphs import Paragraphs
from proofchart.extraction.layout.stamps import bates_number
from proofchart.extraction.layout.testimony import Testimony, reads_as_testimony
from proofchart.extraction.pdf.columns import columns_of
from proofchart.extraction.pdf.footnotes import Footnotes, Note, without_marks
from proofchart.extraction.pdf.images import Artwork
from proofchart.extraction.pdf.pages import load_pages
from proofchart.extraction.pdf.rows import joined, lines_of
from proofchart.extraction.pdf.text_layer import TextLayer
from proofchart.settings.limits import Limits

_MOST_RANGES_NAMED = 20


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    return with_clauses(_lines(path, findings, limits))


def _lines(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    loaded: dict[int, tuple[TextLayer, Artwork]] = {}

    def pages() -> Iterator[Page]:
        for number, (layer, artwork) in enumerate(load_pages(path, findings, limits), 1):
            loaded[number] = layer, artwork
            bates = next(filter(None, map(bates_number, layer.turned_stamps)), "")
            yield Page(number, [] if layer.is_garbled else layer.strips, layer.height, bates=bates)

    flow = _Flow()
    cleaned = without_furniture(without_margins(pages()))
    for number, group in groupby(cleaned, key=lambda page: page.number):
        layer, artwork = loaded.pop(number)
        panels = list(group)
        characters = sum(len(strip.text) for page in panels for strip in page.strips)
        is_unread = layer.is_garbled or artwork.outweighs(characters)
        if is_unread:
            findings.unread_pages.append(number)
            flow.interrupt()
        for page in panels:
            yield from flow.add(page)
        flow.set_aside(panels[-1], [] if layer.is_garbled else layer.turned)
        if is_unread:
            flow.interrupt()
    yield from flow.release()
    if findings.unread_pages:
        findings.notices.append(_unread_notice(findings.unread_pages))


class _Flow:
    """Holds footnotes back until the paragraph that runs past them has ended."""

    def __init__(self) -> None:
        self._paragraphs, self._footnotes, self._testimony = Paragraphs(), Footnotes(), Testimony()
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
        notes = self._footnotes.take_from(columns)
        if notes and notes[0].is_continued and self._held:
            self._hold(page, notes.pop(0))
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


def _unread_notice(pages: list[int]) -> str:
    runs = [list(run) for _, run in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0][1]}" if len(run) == 1 else f"{run[0][1]}–{run[-1][1]}" for run in runs]
    named = ", ".join(ranges[:_MOST_RANGES_NAMED])
    more = " and others" if len(ranges) > _MOST_RANGES_NAMED else ""
    subject = f"Page {named} is an image" if len(pages) == 1 else f"Pages {named}{more} are images"
    return f"{subject} with no usable text layer. Run OCR on the file, and add it again."
