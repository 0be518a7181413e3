"""Puts the strips of one column into lines, with a tab between the cells of a table row.

Position decides the order, except where text stands side by side and wraps, as in a caption or
a table of prose. There the order of drawing keeps each cell's words together.
"""

import re
from collections import Counter
from itertools import groupby, pairwise

from proofchart.extraction.layout.page import Strip, rows_of
from proofchart.extraction.layout.paragraphs import BULLET
from proofchart.extraction.pdf.columns import wrapped_share

_LABEL = re.compile(
    r"\(?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivxIVX]{1,5})[.)]|\d+(?:\.\d+)+|[QA\-–o]"
)
_TALLEST_TABLE_ROW = 8


def lines_of(strips: list[Strip]) -> list[Strip]:
    rows = rows_of(strips)
    row_of = {strip: at for at, row in enumerate(rows) for strip in row}
    drawn = {strip: at for at, strip in enumerate(strips)}
    lines: list[Strip] = []
    done = 0
    for first, last in _side_by_side(strips, row_of):
        block = sorted((s for row in rows[first : last + 1] for s in row), key=drawn.__getitem__)
        if not _is_grid(rows[first : last + 1], block):
            lines += map(joined, rows[done:first])
            lines += _cell_by_cell(block, row_of, is_table_row=last - first < _TALLEST_TABLE_ROW)
            done = last + 1
    return lines + [joined(row) for row in rows[done:]]


def joined(row: list[Strip], *, between_cells: str = "\t") -> Strip:
    line, *rest = row
    if not rest:
        return line
    gaps = [after.left - before.right for before, after in pairwise(row)]
    is_stretched = len(gaps) > 2 and max(gaps) < 1.3 * min(gaps) and _are_words(row)
    for strip, gap in zip(rest, gaps, strict=True):
        if strip.text == line.text and abs(strip.left - line.left) < 2:
            continue  # Drawn twice, to look bold.
        is_label = _LABEL.fullmatch(line.text) or BULLET.fullmatch(line.text)
        is_cell = gap > 2 * strip.size and not is_label and not is_stretched
        touches = abs(gap) < 0.1 * strip.size
        line.text += (between_cells if is_cell else "" if touches else " ") + strip.text
        line.right, line.ocr = max(line.right, strip.right), line.ocr or strip.ocr
        if is_label:
            line.size = strip.size
    return line


def _are_words(row: list[Strip]) -> bool:
    return sum(strip.text[0].islower() for strip in row) > len(row) / 2


def _side_by_side(strips: list[Strip], row_of: dict[Strip, int]) -> list[tuple[int, int]]:
    """Return the ranges of rows in which drawing goes back up, to the right of what it drew."""
    spans = []
    for at in range(1, len(strips)):
        strip = strips[at]
        first, last = row_of[strip], row_of[strips[at - 1]]
        if first >= last:
            continue
        back = at - 1
        while back >= 0 and first <= row_of[strips[back]] <= last:
            if strips[back].right > strip.left:
                break
            back -= 1
        else:
            edge = max(each.right for each in strips[back + 1 : at])
            ahead = at
            while ahead < len(strips) and strips[ahead].left >= edge:
                last = max(last, row_of[strips[ahead]])
                ahead += 1
            spans.append((first, last))
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return merged


def _is_grid(rows: list[list[Strip]], block: list[Strip]) -> bool:
    """Say whether this is a table of one-line cells that was drawn a column at a time."""
    widths = Counter(len(row) > 1 for row in rows)
    return len(rows) > 2 and widths[True] > 0.75 * len(rows) and wrapped_share(block) < 0.15


def _cell_by_cell(block: list[Strip], row_of: dict[Strip, int], is_table_row: bool) -> list[Strip]:
    groups = groupby(block, key=row_of.__getitem__)
    lines = [joined(sorted(row, key=lambda strip: strip.left)) for _, row in groups]
    for above, line in pairwise(lines):
        if is_table_row:
            line.opens = False
        elif line.baseline < above.baseline:
            line.opens = True
    return lines
