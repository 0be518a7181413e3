"""Cuts plain text into pages: at form feeds, and where a transcript's line numbers start again."""

import re
from collections.abc import Iterator

from proofchart.extraction.layout.margins import FULL_PAGE, LINE_NUMBER
from proofchart.extraction.layout.page import Page, Strip
from proofchart.extraction.layout.stamps import page_number

# Lines are placed as a typewriter would, so that the rules for printed pages apply to them.
_SIZE, _LETTER_WIDTH, _LINE_HEIGHT = 10.0, 6.0, 12.0
_LONGEST_SHEET = 1_000
_MOST_LINES_BETWEEN_PAGES = 8
_WIDEST_MARGIN = 20
# SEC filings in plain text write a page break as <PAGE>.
_PAGE_BREAK = re.compile(r"\f|<PAGE>(?<![^\n]<PAGE>)[ \d]*(?=\n)")
_LINE = re.compile(r"[^\n]*\n?")
_PADDED_NUMBER = re.compile(r"\s*0\d{3,4}")


def count_pages(text: str) -> int:
    return 1 + sum(1 for _ in _page_breaks(text))


def sheets_of(text: str) -> Iterator[Page]:
    """A page too long to be a printed one comes in several sheets, which share its number."""
    cutter = _Cutter(text)
    start, file_line, number = 0, 1, 1
    for page_break in _page_breaks(text):
        yield from cutter.cut(_strips(text, start, page_break.start(), file_line), number, True)
        file_line += text.count("\n", start, page_break.start())
        start, number = page_break.end(), number + 1
    yield from cutter.cut(_strips(text, start, len(text), file_line), number, number > 1)


def _page_breaks(text: str) -> Iterator[re.Match[str]]:
    is_paged = "\f" in text or "<PAGE>" in text
    breaks = _PAGE_BREAK.finditer(text) if is_paged else ()
    return (each for each in breaks if each.start() or each[0] == "\f")


def _strips(text: str, start: int, end: int, first_line: int) -> Iterator[Strip]:
    for file_line, match in enumerate(_LINE.finditer(text, start, end), first_line):
        line = match[0].rstrip()
        if line and not (match.start() == 0 and _PAGE_BREAK.fullmatch(line + "\n", 0, len(line))):
            left, right = len(line) - len(line.lstrip()), len(line)
            yield Strip(
                line,
                left * _LETTER_WIDTH,
                right * _LETTER_WIDTH,
                file_line * _LINE_HEIGHT,
                _SIZE,
                file_line,
            )


def _margin_number(line: str) -> int:
    match = LINE_NUMBER.match(line)
    return int(match[1]) if match and match.start(1) < _WIDEST_MARGIN else 0


class _Cutter:
    def __init__(self, text: str) -> None:
        self._ends_with_page_number = _ends_with_page_number(text)
        self._numbers_at_foot: bool | None = None

    def cut(self, strips: Iterator[Strip], number: int, has_edges: bool) -> Iterator[Page]:
        sheet: list[Strip] = []
        last_number = run_end = 0
        for strip in strips:
            margin_number = _margin_number(strip.text)
            counted = run_end and last_number in FULL_PAGE
            is_next_line = last_number and margin_number == last_number + 1
            if margin_number == 2 and is_next_line and not run_end:
                self._note_first_page(sheet[:-1])
            if (counted and margin_number == 1 and strip.text.strip() != "1") or (
                counted and margin_number == 2 and _margin_number(sheet[-1].text) == 1
            ):
                first = len(sheet) - (margin_number == 2)
                cut = run_end + self._top_of_page(sheet[run_end:first])
                yield Page(number, sheet[:cut], has_edges=False)
                sheet, has_edges, run_end, last_number = sheet[cut:], False, 0, margin_number
            elif is_next_line:
                last_number, run_end = margin_number, len(sheet) + 1
            elif margin_number and not run_end:
                last_number = margin_number
            elif len(sheet) - run_end > _MOST_LINES_BETWEEN_PAGES and not counted:
                last_number = run_end = 0
            if len(sheet) >= _LONGEST_SHEET:
                yield Page(number, sheet, has_edges=False)
                sheet, has_edges, run_end, last_number = [], False, 0, 0
            sheet.append(strip)
        yield Page(number, sheet, has_edges=has_edges)

    def _note_first_page(self, head: list[Strip]) -> None:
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
