"""Takes the line numbers and timestamps off transcripts and pleading paper."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from proofchart.extraction.layout.page import RAISE, Page, Strip, rows_of
from proofchart.extraction.layout.prefixes import prefixed_pages
from proofchart.extraction.layout.stamps import bates_number, is_court_stamp, page_number
from proofchart.extraction.layout.testimony import reads_as_testimony

_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
LINE_NUMBER = re.compile(rf"\s*(?:{_TIME}\s+)?(\d\d?)(?:\s+|$)")
_LAST_TIME = re.compile(rf"(?<!\S){_TIME}$")
_FIRST_TIME = re.compile(rf"\s*{_TIME}(?:\s+|$)")
_TRAILING_PAGE = re.compile(r"(?:\bPage ?|\s\s)0*(\d{1,5})$")
_ENDS_AS_PROSE = re.compile(r"(?: [a-z]{1,20}){3}[.?]$")
FULL_PAGE = range(20, 33)
_MOST_EDGE_ROWS = 5


@dataclass(frozen=True)
class _Numbered:
    number: int
    strip: Strip
    words: str


def without_margins(pages: Iterable[Page]) -> Iterator[Page]:
    """A sheet of a condensed transcript comes out as its several pages."""
    follows_numbered = False
    prefixed: list[Page] = []
    for sheet in pages:
        if prefixed := prefixed_pages(sheet, follows_prefixed=bool(prefixed)):
            for page in prefixed:
                _take_timestamps(page)
                yield page
            continue
        for page, run in _panels(sheet, _runs(sheet.strips)):
            follows_numbered = bool(run) and _is_margin(run, page, follows_numbered)
            if follows_numbered:
                _take_numbers(page, run)
                _take_edges(page, run)
                _take_timestamps(page)
                _assign_numbers(page, run)
            yield page


def _runs(strips: list[Strip]) -> list[list[_Numbered]]:
    """Find the numbers that count up by one, each below the last, longest run first."""
    found = [
        _Numbered(int(match[1]), strip, strip.text[match.end() :])
        for strip in strips
        if (match := LINE_NUMBER.match(strip.text))
    ]
    runs: list[list[_Numbered]] = []
    awaiting: dict[int, list[list[_Numbered]]] = {}
    for each in sorted(found, key=lambda each: each.strip.baseline):
        candidates = awaiting.get(each.number, [])
        run = next((run for run in reversed(candidates) if _is_below(each, run[-1])), None)
        if run is None:
            runs.append(run := [])
        else:
            candidates.remove(run)
        run.append(each)
        awaiting.setdefault(each.number + 1, []).append(run)
    return sorted(runs, key=len, reverse=True)


def _is_below(lower: _Numbered, upper: _Numbered) -> bool:
    # A timestamp on some lines only moves the start of a line of plain text.
    if lower.strip.file_line and ":" in lower.strip.text[:12] + upper.strip.text[:12]:
        return True
    return abs(lower.strip.left - upper.strip.left) < 1.5 * lower.strip.size


def _panels(sheet: Page, runs: list[list[_Numbered]]) -> list[tuple[Page, list[_Numbered]]]:
    full = [run for run in runs if run[0].number == 1 and len(run) in FULL_PAGE]
    if len(full) < 2 or not sheet.height or not reads_as_testimony(_words(sheet, full)):
        return [(sheet, runs[0] if runs else [])]
    bates = next(filter(None, (bates_number(strip.text) for strip in _below(sheet, full))), "")
    panels = [(replace(sheet, strips=[], bates=bates), run) for run in full]
    for strip in sheet.strips:
        min(panels, key=lambda panel: _distance(strip, panel[1]))[0].strips.append(strip)
    printed = [_printed_number(_outside(page, run)[0]) for page, run in panels]
    if all(number.isdecimal() for number in printed):
        return [panels[at] for at in sorted(range(len(panels)), key=lambda at: int(printed[at]))]
    return sorted(panels, key=lambda panel: (panel[1][0].strip.left // 100, _top(panel[1])))


def _below(sheet: Page, runs: list[list[_Numbered]]) -> list[Strip]:
    bottom = max(map(_bottom, runs))
    return [strip for strip in sheet.strips if strip.baseline > bottom]


def _distance(strip: Strip, run: list[_Numbered]) -> tuple[bool, bool, float, float]:
    """A strip belongs to the nearest numbers that stand to its left and end below it."""
    across = strip.left - run[0].strip.left + 2 * strip.size
    down = run[-1].strip.baseline + strip.size / 2 - strip.baseline
    return across < 0, down < 0, abs(across) // 50, abs(down)


def _reach(run: list[_Numbered]) -> float:
    """Return how far from the first or last number its text may stand. Typed text is level."""
    first, last = run[0].strip, run[-1].strip
    if first.file_line or first is last:
        return 0.6 * first.size
    return 0.6 * (last.baseline - first.baseline) / (len(run) - 1)


def _top(run: list[_Numbered]) -> float:
    return run[0].strip.baseline - _reach(run)


def _bottom(run: list[_Numbered]) -> float:
    return run[-1].strip.baseline + _reach(run)


def _words(page: Page, runs: list[list[_Numbered]]) -> list[str]:
    """Return the text that would be left beside the numbers, with a tab between cells."""
    words = {each.strip: each.words for run in runs for each in run}
    rows = []
    for run in runs:
        top, bottom, left = _top(run), _bottom(run), run[0].strip.left - run[0].strip.size * 2
        rows += rows_of(s for s in page.strips if top < s.baseline < bottom and s.left > left)
    cells = ([words.get(strip, strip.text) for strip in row] for row in rows)
    texts = ("\t".join(filter(None, row)) for row in cells)
    return [text[first.end() :] if (first := _FIRST_TIME.match(text)) else text for text in texts]


def _is_margin(run: list[_Numbered], page: Page, follows_numbered: bool) -> bool:
    """Tell a margin from a numbered list, a log or the first column of a table."""
    if run[-1].number > FULL_PAGE[-1] or (len(run) < 2 and not follows_numbered):
        return False
    top, bottom, numbers = _top(run), _bottom(run), {each.strip for each in run}
    edge = max(each.strip.left for each in run)
    others = [s for s in page.strips if top < s.baseline < bottom and s not in numbers]
    if sum(s.left < edge and not _FIRST_TIME.fullmatch(s.text) for s in others) > len(run) // 10:
        return False
    lines = _words(page, [run])
    if reads_as_testimony(lines):
        return True
    if sum(line.count("\t") > 1 for line in lines) > 0.6 * len(run) and not follows_numbered:
        return False
    if follows_numbered and run[0].number == 1:
        return len(run) in FULL_PAGE or len(_outside(page, run)[1]) <= 2
    if run[0].number != 1 or len(run) not in FULL_PAGE:
        return False
    steps = [lower.strip.baseline - upper.strip.baseline for upper, lower in pairwise(run)]
    if max(steps) > 1.5 * min(steps) and page.height:
        return False
    wrapped = sum(line[:1].islower() and line.count(" ") > 3 for line in lines)
    is_prose = wrapped > len(run) / 5 and any(line.endswith(".") or ". " in line for line in lines)
    return is_prose or sum(not line for line in lines) > 1


def _take_numbers(page: Page, run: list[_Numbered]) -> None:
    for each in run:
        each.strip.keep_end(each.words)
    page.strips = [strip for strip in page.strips if strip.text]
    page.last_margin_line, page.has_edges = run[-1].number, True


def _outside(page: Page, run: list[_Numbered]) -> tuple[list[Strip], list[Strip]]:
    top, bottom = _top(run), _bottom(run)
    above = [strip for strip in page.strips if strip.baseline <= top]
    below = [strip for strip in page.strips if strip.baseline >= bottom]
    return above, below


def _take_edges(page: Page, run: list[_Numbered]) -> None:
    """What stands above and below the numbered lines is furniture, unless the body runs there."""
    above, below = _outside(page, run)
    outside = {*above, *below}
    inside = sorted((s for s in page.strips if s not in outside), key=lambda s: s.baseline)
    for edge, outward in ((above, -1), (below, 1)):
        rows = rows_of(edge)[::outward]
        last = inside[::outward][-1] if inside else None
        while page.height and last and rows and _continues(last, rows[0][0]):
            last = rows.pop(0)[0]
        furniture = [strip for row in rows for strip in row]
        if len(run) not in FULL_PAGE or len(rows) > _MOST_EDGE_ROWS or _has_prose(furniture):
            ends = (strip for row in rows[:1] + rows[-1:] for strip in row)
            furniture = [strip for strip in ends if page_number(strip.text)]
        page.printed_page = page.printed_page or _printed_number(furniture)
        stamped = (bates_number(strip.text.strip()) for strip in furniture)
        page.bates = page.bates or next(filter(None, stamped), "")
        page.strips = [strip for strip in page.strips if strip not in furniture]


def _has_prose(strips: list[Strip]) -> bool:
    return any(RAISE in strip.text or _ENDS_AS_PROSE.search(strip.text) for strip in strips)


def _continues(body: Strip, strip: Strip) -> bool:
    return (
        abs(strip.baseline - body.baseline) < 1.5 * body.size
        and abs(strip.size - body.size) < 0.3
        and abs(strip.left - body.left) < 4 * body.size
        and not page_number(strip.text)
    )


def _printed_number(furniture: list[Strip]) -> str:
    texts = [strip.text for strip in furniture if not is_court_stamp(strip.text)]
    trailing = (match[1] for text in texts if (match := _TRAILING_PAGE.search(text)))
    return next(filter(None, map(page_number, texts)), "") or next(trailing, "")


def _take_timestamps(page: Page) -> None:
    """A time that a speaker says stays: timestamps stand apart, or on most lines."""
    if not any(":" in strip.text for strip in page.strips):
        page.strips = [strip for strip in page.strips if strip.text]
        return
    rows = rows_of(page.strips)
    right = max(strip.right for strip in page.strips)
    stamped = [(row, time) for row in rows if (time := _LAST_TIME.search(row[-1].text))]
    at_edge = [row for row, _ in stamped if right - row[-1].right < row[-1].size]
    for row, time in stamped:
        strip, words = row[-1], row[-1].text[: time.start()]
        is_apart = words.endswith("   ") or (not words and len(row) > 1)
        if len(stamped) > max(2, 0.7 * len(rows)) or (
            row in at_edge and (is_apart or len(at_edge) > 2)
        ):
            strip.right -= (strip.right - strip.left) * (1 - len(words.rstrip()) / len(strip.text))
            strip.text = words.rstrip()
    leading = [(row[0], time) for row in rows if (time := _FIRST_TIME.match(row[0].text))]
    body_left = median(strip.left for strip in page.strips)
    for strip, time in leading:
        is_apart = time.end() == len(strip.text) and strip.right < body_left
        if is_apart or len(leading) > max(2, 0.7 * len(rows)):
            strip.text = strip.text[time.end() :]
    page.strips = [strip for strip in page.strips if strip.text]


def _assign_numbers(page: Page, run: list[_Numbered]) -> None:
    """Give each strip the nearest number, or the lower of two that are as near."""
    between = [(a.strip.baseline + b.strip.baseline) / 2 - 0.5 for a, b in pairwise(run)]
    top, bottom = _top(run), _bottom(run)
    for strip in page.strips:
        if top < strip.baseline < bottom:
            strip.margin_line = run[bisect_left(between, strip.baseline)].number
