"""Cuts plain text into pages: at form feeds, and where a transcript's line numbers start again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from proofchart.extraction.layout.margins import FULL_PAGE, LINE_NUMBER
from proofchart.extraction.layout.page import Page, Strip
from proofchart.extraction.layout.stamps import page_number

# Lines are placed as a typewriter would, so that the rules for printed pages apply to them.
_SIZE, _LETTER_WIDTH, _LINE_HEIGHT = 10.0, 6.0, 12.0
_LONGEST_SHEET = 1_000
_MOST_LINES_BETWEEN_PAGES = 8
_WIDEST_MARGIN = 20
# SEC filings in plain text write a page break as <PAGE>.
_PAGE_BREAK = re.compile(r"\f|\n<PAGE>[ \d]*(?=\n)")
_OPENING_TAG = re.compile(r"<PAGE>[ \d]*(?=\n)")
_LINE = re.compile(r"[^\n]*\n?")
_PADDED_NUMBER = re.compile(r"\s*0\d{3,4}")


def count_pages(text: str) -> int:
    return 1 + sum(1 for _ in _PAGE_BREAK.finditer(text))


def sheets_of(text: str) -> Iterator[Page]:
    """A page too long to be a printed one comes in several sheets, which share its number."""
    cutter = _Cutter(text)
    opening = _OPENING_TAG.match(text)
    start, file_line, number = opening.end() if opening else 0, 1, 1
    for page_break in _PAGE_BREAK.finditer(text):
        strips = _strips(text, start, page_break.start(), file_line)
        yield from cutter.cut(strips, number, has_edges=True)
        file_line += text.count("\n", start, page_break.end())
        start, number = page_break.end(), number + 1
    yield from cutter.cut(_strips(text, start, len(text), file_line), number, has_edges=number > 1)


def _strips(text: str, start: int, end: int, first_line: int) -> Iterator[Strip]:
    for file_line, match in enumerate(_LINE.finditer(text, start, end), first_line):
        if line := match[0].rstrip():
            left, right = (
                (len(line) - len(line.lstrip())) * _LETTER_WIDTH,
                len(line) * _LETTER_WIDTH,
            )
            yield Strip(line, left, right, file_line * _LINE_HEIGHT, _SIZE, file_line)


def _margin_number(line: str) -> int:
    match = LINE_NUMBER.match(line)
    return int(match[1]) if match and match.start(1) < _WIDEST_MARGIN else 0


@dataclass
class _Count:
    """The margin numbers that count up on a sheet, and the range of strips that bear them."""

    last: int = 0
    start: int = 0
    end: int = 0

    @property
    def is_running(self) -> bool:
        return self.end - self.start > 1

    def follow(self, sheet: list[Strip]) -> None:
        number = _margin_number(sheet[-1].text)
        is_far = len(sheet) - self.end > _MOST_LINES_BETWEEN_PAGES and self.last not in FULL_PAGE
        if self.last and number == self.last + 1 and not is_far:
            self.last, self.end = number, len(sheet)
        elif number and (is_far or not self.is_running):
            self.last, self.start, self.end = number, len(sheet) - 1, len(sheet)

    def restart_in(self, sheet: list[Strip]) -> int:
        """Return the index of the next page's line 1, once the sheet's last strip shows it."""
        if not self.is_running:
            return 0
        number, first_line = _margin_number(sheet[-1].text), len(sheet) - 1
        # A 1 with no words may be a page number, until a 2 follows it.
        if number == 2 and _margin_number(sheet[-2].text) == 1:
            first_line -= 1
        elif number != 1 or sheet[-1].text.strip() == "1":
            return 0
        between = sheet[self.end : first_line]
        is_page_end = self.last in FULL_PAGE or any(page_number(s.text) for s in between)
        return first_line if is_page_end and first_line >= self.end else 0


class _Cutter:
    def __init__(self, text: str) -> None:
        self._ends_with_page_number = _ends_with_page_number(text)
        self._numbers_at_foot: bool | None = None

    def cut(self, strips: Iterator[Strip], number: int, *, has_edges: bool) -> Iterator[Page]:
        sheet: list[Strip] = []
        count = _Count()
        for strip in strips:
            sheet.append(strip)
            if first_line := count.restart_in(sheet):
                self._note_head(sheet[: count.start])
                cut = count.end + self._top_of_page(sheet[count.end : first_line])
                yield Page(number, sheet[:cut], has_edges=False)
                sheet, has_edges, count = sheet[cut:], False, _Count()
                for length in range(first_line - cut + 1, len(sheet)):
                    count.follow(sheet[:length])
            count.follow(sheet)
            if len(sheet) >= _LONGEST_SHEET:
                yield Page(number, sheet, has_edges=False)
                sheet, has_edges, count = [], False, _Count()
        yield Page(number, sheet, has_edges=has_edges)

    def _note_head(self, head: list[Strip]) -> None:
        if self._numbers_at_foot is None and any(page_number(s.text) for s in head[-3:]):
            self._numbers_at_foot = False

    def _top_of_page(self, between: list[Strip]) -> int:
        """Divide the lines between two numbered pages, giving the page number to its own."""
        for at, strip in enumerate(between):
            if number := page_number(strip.text):
                if self._numbers_at_foot is None:
                    self._numbers_at_foot = not _PADDED_NUMBER.fullmatch(strip.text) and (
                        number == "1" or self._ends_with_page_number
                    )
                return at + 1 if self._numbers_at_foot else at
        return len(between)


def _ends_with_page_number(text: str) -> bool:
    for line in reversed(text[-1_000:].splitlines()):
        if _margin_number(line):
            return False
        if page_number(line):
            return True
    return False
