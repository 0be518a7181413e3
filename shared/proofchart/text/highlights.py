"""Works out where on its pages a span is drawn, from the boxes of its lines."""

from proofchart.v1.quote_pb2 import Match
from proofchart.v1.text_pb2 import Box, Mark

# Left, top, right and bottom, as in a `Box`.
Edges = tuple[int, int, int, int]


def narrowed(box: Edges, line: str, start: int, end: int) -> Edges:
    """Estimate the part of a line's box that holds `line[start:end]`.

    Nothing says where the cells of a table row stand, nor which way sideways text runs, so those
    keep the whole box.
    """
    left, top, right, bottom = box
    length = len(line.rstrip())
    if "\t" in line or right - left <= bottom - top or not length:
        return box
    step = (right - left) / length
    return left + round(step * start), top, left + round(step * min(end, length)), bottom


def add_highlights(match: Match, marks: list[Mark], lines: str) -> None:
    """`lines` is the text that the marks locate, which begins at the first one's offset."""
    origin = marks[0].offset
    ends = [mark.offset for mark in marks[1:]] + [origin + len(lines)]
    last = None
    for mark, line_end in zip(marks, ends, strict=True):
        box, offset = mark.box, mark.offset
        if offset < match.start or line_end > match.end:
            line = lines[offset - origin : line_end - origin]
            box = _part(box, line, max(0, match.start - offset), match.end - offset)
        if not box.right:
            continue
        if last and last.page == mark.page and _goes_on(last.box, box):
            last.box.right = box.right
        else:
            last = match.highlights.add(page=mark.page, box=box)


def _part(box: Box, line: str, start: int, end: int) -> Box:
    if not line[start:end].strip():
        return Box()
    # Letters differ in width, so take in one more at each end.
    edges = box.left, box.top, box.right, box.bottom
    left, top, right, bottom = narrowed(edges, line, max(0, start - 1), end + 1)
    return Box(left=left, top=top, right=right, bottom=bottom)


def _goes_on(before: Box, box: Box) -> bool:
    """A line that is divided between two passages has a mark in each."""
    return before.top == box.top and before.bottom == box.bottom and before.right >= box.left
