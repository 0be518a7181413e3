"""A page as strips of text with their positions, in points from its top left corner."""

from collections.abc import Iterable
from dataclasses import dataclass

from proofchart.extraction.document import Line, Opens, Place

# These enclose raised text until the page's footnotes show whether it is a mark.
RAISE, LOWER = "\x0e", "\x0f"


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


@dataclass(slots=True, eq=False)
class Page:
    number: int
    strips: list[Strip]
    # Zero for plain text, which has no paper and so no margins.
    height: float = 0
    # False for a stretch of plain text that no page break bounds.
    has_edges: bool = True
    printed_page: str = ""
    bates: str = ""
    last_margin_line: int = 0

    def line(self, strip: Strip, opens: Opens, footnote: str = "") -> Line:
        place = Place(
            page=self.number,
            printed_page=self.printed_page,
            bates=self.bates,
            margin_line=strip.margin_line,
            line=strip.file_line,
            footnote=footnote,
            speaker=strip.speaker,
            question=strip.question,
        )
        return Line(strip.text, place, opens)

    def skips_pages_after(self, previous: "Page") -> bool:
        """Say whether this is an excerpt that leaves out what came between the two pages."""
        before, after = previous.printed_page, self.printed_page
        if not (self.last_margin_line and before.isdecimal() and after.isdecimal()):
            return False
        return int(after) - int(before) not in (0, 1)


def rows_of(strips: Iterable[Strip]) -> list[list[Strip]]:
    """Group strips by baseline, from top to bottom, each row from left to right."""
    rows: list[list[Strip]] = []
    for strip in sorted(strips, key=lambda each: each.baseline):
        if rows and strip.baseline - rows[-1][0].baseline < 0.45 * min(
            strip.size, rows[-1][0].size
        ):
            rows[-1].append(strip)
        else:
            rows.append([strip])
    for row in rows:
        if len(row) > 1:
            row.sort(key=lambda each: each.left)
    return rows
