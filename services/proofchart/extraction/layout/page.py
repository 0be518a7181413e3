"""A page as strips of text with their positions, in points from its top left corner."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from proofchart.extraction.document import Line, Opens, Place

# These enclose raised text until the page's footnotes show whether it is a mark.
RAISE, LOWER = "\x0e", "\x0f"
_ASCENT, _DESCENT = 0.85, 0.25
_WHOLE = 10_000
_BASELINE, _LEFT = attrgetter("baseline"), attrgetter("left")


@dataclass(slots=True, eq=False)
class Strip:
    """Words that stand together on one baseline: a line, or one cell of it."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    file_line: int = 0
    margin_line: int = 0
    speaker: str = ""
    question: bool = False
    # Whether it begins a paragraph; None until that is known.
    opens: bool | None = None
    ocr: bool = False

    def keep_end(self, words: str) -> None:
        """Cut off what stands before the strip's last words."""
        width = (self.right - self.left) / len(self.text.lstrip())
        self.left, self.text = self.right - width * len(words), words


@dataclass(slots=True, eq=False)
class Page:
    number: int
    strips: list[Strip]
    # Zero for plain text, which has no paper and so no margins.
    height: float = 0
    width: float = 0
    # The quarter turns, clockwise, from the page as it is read to the page as it is displayed.
    turn: int = 0
    # False for a stretch of plain text that no page break bounds.
    has_edges: bool = True
    printed_page: str = ""
    bates: str = ""
    last_margin_line: int = 0

    def line(self, strip: Strip, opens: Opens, footnote: str = "") -> Line:
        place = Place(
            self.number,
            self.printed_page,
            self.bates,
            strip.margin_line,
            strip.file_line,
            footnote=footnote,
            speaker=strip.speaker,
            question=strip.question,
            ocr=strip.ocr,
            box=self._box(strip) if self.width else None,
        )
        return Line(strip.text, place, opens)

    def _box(self, strip: Strip) -> tuple[int, int, int, int]:
        across, down = _WHOLE / self.width, _WHOLE / self.height
        left, right = int(strip.left * across), int(strip.right * across) + 1
        top = int((strip.baseline - _ASCENT * strip.size) * down)
        bottom = int((strip.baseline + _DESCENT * strip.size) * down) + 1
        if not (0 <= left <= right <= _WHOLE and 0 <= top <= bottom <= _WHOLE):
            left, top, right, bottom = (max(0, min(_WHOLE, e)) for e in (left, top, right, bottom))
        for _ in range(self.turn):
            left, top, right, bottom = _WHOLE - bottom, left, _WHOLE - top, right
        return left, top, right, bottom

    def skips_pages_after(self, previous: "Page") -> bool:
        """Say whether this is an excerpt that leaves out what came between the two pages."""
        before, after = previous.printed_page, self.printed_page
        if not (self.last_margin_line and before.isdecimal() and after.isdecimal()):
            return False
        return int(after) - int(before) not in (0, 1)


def rows_of(strips: Iterable[Strip]) -> list[list[Strip]]:
    """Group strips by baseline, from top to bottom, each row from left to right."""
    rows: list[list[Strip]] = []
    first = None
    for strip in sorted(strips, key=_BASELINE):
        if first and 0.45 * strip.size > strip.baseline - first.baseline < 0.45 * first.size:
            rows[-1].append(strip)
        else:
            rows.append([first := strip])
    for row in rows:
        if len(row) > 1:
            row.sort(key=_LEFT)
    return rows
