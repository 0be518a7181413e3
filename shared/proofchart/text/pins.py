"""Reads a pin as people write it, and says which text it points to."""

import re
from collections.abc import Callable, Sequence

from proofchart.errors import invalid
from proofchart.text.citations import cited_page
from proofchart.text.typography import one_line, plain
from proofchart.v1.text_pb2 import Mark

Pin = Callable[[Mark], bool]

_LONGEST_PIN = 200
_TO = r" ?(?:-+|to) ?"
_CLAUSE = r"\w+(?:\.\w+)*(?:\(\w+\))*|(?:\(\w+\))+"
_PAGE_AND_LINE = re.compile(rf"(\d+):(\d+)(?:{_TO}(?:(\d+):)?(\d+))?")
_PAGES = re.compile(rf"(?:(?:pp?|pg|pages?)\.? ?)?(\d+|[ivxlc]+)(?:{_TO}(\d+|[ivxlc]+))?")
_LINES = re.compile(rf"(?:(.+?),? )?(?:ll?|lines?)\.? ?(\d+)(?:{_TO}(\d+))?")
_CLAUSES = re.compile(
    r"(?:¶+|§+|(?:paragraph|para|clause|cl|section|sec|article|art)s?\b\.?|(?=\d+[.(])) ?"
    rf"({_CLAUSE})(?:{_TO}({_CLAUSE}))?"
)
_FOOTNOTE = re.compile(r"(?:(.+?),? )?(?:n|fn|note|footnote)(?:\.? ?(\d+)|[. ] ?(\S{1,4}))")
_SPAN = rf"(\d+)(?:{_TO}(\d+))?"
_SPANS = rf"{_SPAN}(?:(?:, ?|[,;] ?rows? ?){_SPAN})*"
_ROWS = re.compile(rf"(?:(?P<sheet>.+?)[,:]? )??rows? ?(?P<spans>{_SPANS})(?:; ?|$)")
_SHARED_LABEL = re.compile(r"¶+|§+|lines|paras\.?|\d+:")
_BATES = re.compile(r"(.*?)(\d+)")


def parse_pin(pin: str) -> Pin:
    """Return a test of whether a mark lies at the pin. Raises INVALID_FIELD if it is no pin."""
    written = one_line(plain(pin)).lower().removeprefix("at ").rstrip(".,;")
    tests: Sequence[Pin | None] = [None]
    if len(pin) <= _LONGEST_PIN:
        tests = _rows(written) or [_place(place) for place in _places(written)]
    if not all(tests):
        raise invalid(
            "pin",
            "must be a place such as 7:24-8:1, p. 3, ¶ 4.2, line 12, row 12 or a Bates number",
        )
    return lambda mark: any(test and test(mark) for test in tests)


def _rows(written: str) -> list[Pin]:
    """Read "rows 2-4, 9" or "Budget, row 12; Costs, row 1". A sheet's name may hold any sign."""
    tests, at = [], 0
    while found := _ROWS.match(written, at):
        spans = re.findall(_SPAN, found["spans"])
        tests += [_in_rows(found["sheet"], _numbers(first, last or first)) for first, last in spans]
        at = found.end()
    return tests if at == len(written) else []


def _in_rows(sheet: str | None, rows: range) -> Pin:
    names = {_sheet_name(sheet), _sheet_name(sheet.removeprefix("sheet "))} if sheet else None
    return lambda mark: mark.row in rows and (not names or _sheet_name(mark.sheet) in names)


def _sheet_name(name: str) -> str:
    return one_line(plain(name)).lower().removeprefix("at ").strip("'\" ")


def _places(written: str) -> list[str]:
    """Split a list of places, giving each the label that it shares: "¶¶ 2, 9" or "7:2, 9"."""
    places, label = [], ""
    for place in re.split(r"[,;] ?(?!(?: |lines?|ll?\.|n\.|note) ?)", written):
        if own := _SHARED_LABEL.match(place):
            label = own[0]
        places.append(place if own or not place[:1].isdigit() else label + place)
    return places


def _place(place: str) -> Pin | None:
    if found := _PAGE_AND_LINE.fullmatch(place):
        first = int(found[1]), int(found[2])
        last = int(found[3] or found[1]), int(found[4] or found[2])
        return lambda mark: (
            mark.margin_line > 0 and first <= (_page_number(mark), mark.margin_line) <= last
        )
    if found := _LINES.fullmatch(place):
        lines = range(int(found[2]), int(found[3] or found[2]) + 1)
        return _within(found[1], lambda mark: (mark.margin_line or mark.line) in lines)
    if found := _PAGES.fullmatch(place):
        return _pages(found[1], found[2] or found[1])
    if found := _FOOTNOTE.fullmatch(place):
        note = found[2] or found[3]
        return _within(found[1], lambda mark: mark.footnote.lower() == note)
    if found := _CLAUSES.fullmatch(place):
        return _clauses(found[1], found[2] or found[1], place.startswith(("¶", "para")))
    if any(character.isdigit() for character in place):
        return lambda mark: _has_bates_number(mark, place)
    return None


def _within(page: str | None, test: Pin) -> Pin | None:
    on_page = _place(page) if page else test
    return on_page and (lambda mark: on_page(mark) and test(mark))


def _page_number(mark: Mark) -> int:
    page = cited_page(mark)
    return int(page) if page.isdecimal() else mark.page


def _pages(first: str, last: str) -> Pin:
    if not (first.isdecimal() and last.isdecimal()):
        return lambda mark: mark.printed_page.lower() in (first, last)
    pages = _numbers(first, last)
    return lambda mark: _page_number(mark) in pages


def _numbers(first: str, last: str) -> range:
    """Read a range whose end may drop repeated digits, as in 123-25."""
    return range(int(first), int(first[: max(len(first) - len(last), 0)] + last) + 1)


def _clauses(first: str, last: str, may_count_paragraphs: bool) -> Pin:
    low, high = _outline(first), _outline(last)

    def holds(mark: Mark) -> bool:
        counted = str(mark.paragraph) if may_count_paragraphs and mark.paragraph else ""
        clause = _outline(mark.clause or counted)
        return bool(clause) and low <= clause and clause[: len(high)] <= high

    return holds


def _outline(clause: str) -> list[str]:
    """Split "4.2(b)" into parts that sort in the document's order."""
    return [part.rjust(8) for part in re.findall(r"\w+", clause.lower())]


def _has_bates_number(mark: Mark, place: str) -> bool:
    stamp = _BATES.fullmatch(mark.bates.lower())
    if not stamp:
        return False
    prefix = "[-_. ]*".join([*map(re.escape, re.findall(r"[^-_. ]+", stamp[1])), ""])
    cited = re.fullmatch(rf"{prefix}(\d+)(?:{_TO}(?:{prefix})?(\d+))?", place)
    return cited is not None and int(stamp[2]) in _numbers(cited[1], cited[2] or cited[1])
