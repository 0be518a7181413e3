"""Takes running heads and feet, page numbers and stamps off pages.

Losing a line of the body is worse than keeping a running head, so repetition alone never
suffices: the line must also stand at the page's edge, apart from the body.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from proofchart.extraction.layout import stamps
from proofchart.extraction.layout.page import RAISE, Page, Strip, rows_of
from proofchart.extraction.sentences import ends_sentence

_NEIGHBOURS = 4
_EDGE_ROWS = 7
_EDGE_SHARE = 0.22
_TALL_HEAD_SHARE = 0.135
MARGIN_SHARE = 0.088
_LONGEST_HEAD = 250
_NUMBER = re.compile(r"\d{1,12}")
_SAYS_PAGE = re.compile(r"\b(?:page|pg\.?|p\.|seite)\s*$", re.IGNORECASE)
_OWN_NUMBER = re.compile(r"(?:INV(?:OICE)?|PO|ORD(?:ER)?|REF|NO)(?![A-Z])")
# A page number in a font that does not name its characters.
_UNNAMED_NUMBER = re.compile(r"[\ufffd-]{1,3}")
_LOG_ENTRY = re.compile(r"\W{0,2}(?:[\d/.-]{8,10}[T ])?\d\d:\d\d:\d\d")


@dataclass(slots=True, eq=False)
class _Candidate:
    strip: Strip
    at_top: bool
    in_margin: bool
    pattern: str
    numbers: list[re.Match[str]]


class _Survey:
    """What a page shows its neighbours, noted before anything is taken off it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.sizes: Counter[float] = Counter()
        for size, strips in groupby(page.strips, key=attrgetter("size")):
            self.sizes[round(size, 1)] += sum([len(strip.text) for strip in strips])
        self.rows = rows_of(page.strips) if page.has_edges else []
        self.top = self._edge(self.rows[:_EDGE_ROWS], at_top=True)
        self.bottom = self._edge(self.rows[: -_EDGE_ROWS - 1 : -1], at_top=False)
        self.by_pattern: dict[tuple[bool, str], list[_Candidate]] = {}
        for row in self.top + self.bottom:
            for each in row:
                self.by_pattern.setdefault((each.at_top, each.pattern), []).append(each)

    def _edge(self, rows: list[list[Strip]], *, at_top: bool) -> list[list[_Candidate]]:
        height = self.page.height
        edge: list[list[_Candidate]] = []
        for row in rows:
            depth = row[0].baseline if at_top else height - row[0].baseline
            deepest = _EDGE_SHARE if len(edge) < 2 else _TALL_HEAD_SHARE
            if row[0].margin_line or (height and depth > deepest * height):
                break
            in_margin = bool(height) and depth < MARGIN_SHARE * height
            edge.append([_candidate(strip, at_top, in_margin) for strip in row])
        return edge


def _candidate(strip: Strip, at_top: bool, in_margin: bool) -> _Candidate:
    text = " ".join(strip.text[:_LONGEST_HEAD].split())
    pattern = _NUMBER.sub("#", text).replace(" ", "")
    return _Candidate(strip, at_top, in_margin, pattern, list(_NUMBER.finditer(text)))


def without_furniture(pages: Iterable[Page]) -> Iterator[Page]:
    """Only a few pages are held at a time."""
    behind: deque[_Survey] = deque(maxlen=_NEIGHBOURS)
    ahead: deque[_Survey] = deque()

    def advance() -> Page:
        survey = ahead.popleft()
        _Cleaning(survey, [*behind, *ahead]).run()
        behind.append(survey)
        return survey.page

    for page in pages:
        ahead.append(_Survey(page))
        if len(ahead) > _NEIGHBOURS:
            yield advance()
    while ahead:
        yield advance()


class _Cleaning:
    def __init__(self, survey: _Survey, neighbours: list[_Survey]) -> None:
        self._survey, self._page, self._neighbours = survey, survey.page, neighbours
        sizes = survey.sizes.copy()
        for neighbour in neighbours:
            sizes.update(neighbour.sizes)
        self._body_size = sizes.most_common(1)[0][0] if sizes else 0.0
        self._taken: set[Strip] = set()

    def run(self) -> None:
        self._clean(self._survey.bottom, self._survey.rows[::-1])
        self._clean(self._survey.top, self._survey.rows)
        if self._taken:
            self._page.strips = [strip for strip in self._page.strips if strip not in self._taken]

    def _clean(self, edge: list[list[_Candidate]], rows: list[list[Strip]]) -> None:
        """Work inward. What only repeats is taken once a gap shows that the body lies beyond."""
        likely: dict[Strip, str] = {}
        for at, row in enumerate(edge):
            has_body = False
            rest = self._without_stamps(row, is_outermost=not at)
            is_head = not at and self._is_numbered_head(rest)
            for each in rest:
                if is_head:
                    number: str | None = stamps.page_number(each.strip.text)
                else:
                    number = self._running_number(each, is_alone=len(rest) == 1, is_inner=at > 0)
                if number is None:
                    has_body = True
                else:
                    likely[each.strip] = number
            if has_body and not row[0].in_margin:
                return
            if at + 1 == len(rows) or self._is_apart(rows[at][0], rows[at + 1][0]):
                for strip, number in likely.items():
                    if at + 1 < len(rows) or number or strip.size < 0.95 * self._body_size:
                        self._take(strip, number)
                likely = {}
            elif has_body:
                return

    def _take(self, strip: Strip, number: str = "") -> None:
        self._taken.add(strip)
        self._page.printed_page = self._page.printed_page or number

    def _is_apart(self, outer: Strip, inner: Strip) -> bool:
        if outer.size < 0.85 * self._body_size < 0.9 * inner.size:
            return True
        return abs(inner.baseline - outer.baseline) > 1.55 * min(outer.size, inner.size)

    def _without_stamps(self, row: list[_Candidate], *, is_outermost: bool) -> list[_Candidate]:
        """Take what is furniture by its form alone, and return the rest of the row."""
        if stamps.is_court_stamp(" ".join(each.strip.text for each in row)):
            self._taken.update(each.strip for each in row)
        for each in row:
            text = each.strip.text.strip()
            if each.strip in self._taken:
                continue
            if stamps.is_court_stamp(text):
                self._take(each.strip)
            elif stamps.is_plainly_page_number(text) and (is_outermost or self._page.height):
                self._take(each.strip, stamps.page_number(text))
            elif (bates := stamps.bates_number(text)) and self._is_bates(each, row):
                self._page.bates = self._page.bates or bates
                self._take(each.strip)
                self._taken.update(s.strip for s in row if stamps.is_legend(s.strip.text))
        return [each for each in row if each.strip not in self._taken]

    def _is_bates(self, each: _Candidate, row: list[_Candidate]) -> bool:
        """At the head of a page, such a number may be an invoice's own, so more is asked of it."""
        if not each.at_top:
            return each.in_margin or any(self._repeats(each))
        others = [other.strip.text for other in row if other is not each]
        is_above_all = row is self._survey.top[0] and all(map(stamps.is_legend, others))
        if not (is_above_all and each.in_margin) or _OWN_NUMBER.match(each.strip.text):
            return False
        return bool(others) or any(self._repeats(each))

    def _repeats(self, each: _Candidate) -> list[list[re.Match[str]]]:
        """For each neighbour with this line in this place, list the numbers that count pages."""
        found = []
        for neighbour in self._neighbours:
            step = neighbour.page.number - self._page.number
            for other in neighbour.by_pattern.get((each.at_top, each.pattern), ()):
                if self._page.height and not self._is_level(each, other, neighbour.page):
                    continue
                pairs = zip(each.numbers, other.numbers, strict=False)
                changes = [(a, int(b[0]) - int(a[0])) for a, b in pairs if a[0] != b[0]]
                if all(change == step for _, change in changes):
                    found.append([number for number, _ in changes])
                    break
        return found

    def _is_level(self, each: _Candidate, other: _Candidate, other_page: Page) -> bool:
        shift = 0 if each.at_top else other_page.height - self._page.height
        tolerance = 2 * each.strip.size if each.pattern == "#" else each.strip.size / 2
        return abs(other.strip.baseline - shift - each.strip.baseline) < tolerance

    def _running_number(self, each: _Candidate, *, is_alone: bool, is_inner: bool) -> str | None:
        """Return None for body text. For furniture, return the page number in it, if any."""
        text = each.strip.text.strip()
        if len(text) > _LONGEST_HEAD or text.startswith(RAISE) or _LOG_ENTRY.match(text):
            return None
        if each.in_margin and is_alone and not is_inner and _UNNAMED_NUMBER.fullmatch(text):
            return ""
        repeats = self._repeats(each)
        counting = next(filter(None, repeats), [])
        is_small = each.strip.size < 0.95 * self._body_size
        if number := stamps.page_number(text):
            is_short = len(number) < 4 and each.in_margin and is_alone
            is_own = number == str(self._page.number) and self._page.height and is_alone
            fits = is_alone or is_small or each.in_margin
            return number if (counting and fits) or is_short or is_own else None
        if not repeats:
            return None
        for match in counting:
            before, after = match.string[: match.start()], match.string[match.end() :]
            if _SAYS_PAGE.search(before) and before.split()[1:] and not ends_sentence(text):
                return str(int(match[0]))
            if is_small and not (before and after):
                return str(int(match[0]))
        if is_small and (each.in_margin or (each.at_top and not counting)):
            return ""
        if counting or ends_sentence(text) or len(repeats) < 2:
            return None
        is_on_most = not self._page.height and len(repeats) > len(self._neighbours) / 2
        is_under_head = is_inner and bool(self._page.height)
        return "" if each.in_margin or is_small or is_on_most or is_under_head else None

    def _is_numbered_head(self, row: list[_Candidate]) -> bool:
        """Say whether the row is a title that repeats, beside a number that counts the pages."""
        numbers = [each for each in row if stamps.page_number(each.strip.text)]
        return (
            len(row) > len(numbers) == 1
            and any(self._repeats(numbers[0]))
            and all(self._repeats(each) for each in row)
        )
