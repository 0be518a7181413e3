"""Divides a page into columns of prose, in reading order, however they were drawn."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from proofchart.extraction.layout.page import Strip, rows_of

_LEADER = re.compile(r"\.{4,}")
_NARROWEST_COLUMN = 80
_SHORTEST_PROSE = 18
_FEWEST_LINES = 3
_FEWEST_CELLS = 4
_MOST_GUTTERS = 4
_SHORTEST_FIGURE = 90


def columns_of(strips: list[Strip]) -> list[list[Strip]]:
    """Each column keeps the order in which its strips were drawn."""
    gutters = _gutters(strips)
    dividers = _figures(strips) + _table_at_foot(strips) if gutters else []
    for gutter in gutters:
        parts = _split(strips, gutter, dividers)
        if len(parts) > 1:
            return [column for part in parts for column in columns_of(part)]
    return [strips] if strips else []


def wrapped_share(strips: list[Strip]) -> float:
    """Return the share of lines that carry on a sentence, as the cells of a table seldom do."""
    wrapped = sum(
        (strip.text[0].islower() or above.text[-1] in "-,") and strip.text.count(" ") > 1
        for above, strip in pairwise(strips)
    )
    return wrapped / len(strips)


def _gutters(strips: list[Strip]) -> list[float]:
    """Return the places, from left to right, where several lines begin and others have ended."""
    prose = [strip for strip in strips if len(strip.text) >= _SHORTEST_PROSE]
    starts = Counter(round(strip.left / 4) * 4 for strip in prose)
    ends = sorted(strip.right for strip in prose)
    leftmost = min(starts, default=0)
    edges = [
        edge - 3.0
        for edge, count in starts.most_common()
        if count > 1
        and edge > leftmost + _NARROWEST_COLUMN
        and bisect_left(ends, edge) >= _FEWEST_LINES
    ]
    return sorted(edges[:_MOST_GUTTERS])


def _split(strips: list[Strip], gutter: float, dividers: list[float]) -> list[list[Strip]]:
    """Lines that cross the gutter divide the page into bands, each of which may have columns."""
    crossings = [strip.baseline for strip in strips if strip.left < gutter < strip.right]
    crossings = sorted(crossings + dividers)
    bands: dict[int, list[Strip]] = {}
    for strip in strips:
        crosses = strip.left < gutter < strip.right
        band = 2 * bisect_left(crossings, strip.baseline - (0 if crosses else 2)) + crosses
        bands.setdefault(band, []).append(strip)
    parts: list[set[Strip]] = [set()]
    for _, members in sorted(bands.items()):
        left = [strip for strip in members if strip.right <= gutter]
        right = [strip for strip in members if strip.left >= gutter]
        if _is_prose(left) and _is_prose(right) and not _is_drawn_by_cell(members, gutter):
            parts += [set(left), set(right), set()]
        else:
            parts[-1].update(members)
    return [[strip for strip in strips if strip in part] for part in parts if part]


def _figures(strips: list[Strip]) -> list[float]:
    """Return the middle of each tall space that runs across every column."""
    baselines = sorted(strip.baseline for strip in strips)
    return [(a + b) / 2 for a, b in pairwise(baselines) if b - a > _SHORTEST_FIGURE]


def _table_at_foot(strips: list[Strip]) -> list[float]:
    """Return the middle of the space between the columns and a table that runs under them."""
    rows = rows_of(strips)
    cells = tabular = 0
    tops = []
    for below, above in pairwise(reversed(rows)):
        in_row = len(below) + sum(len(_LEADER.findall(strip.text)) for strip in below)
        cells += in_row
        tabular += in_row if in_row >= _FEWEST_CELLS else 0
        if cells > 2 * tabular + 2 * _FEWEST_CELLS:
            break
        is_apart = below[0].baseline - above[0].baseline > 1.8 * above[0].size
        if is_apart and tabular > max(_FEWEST_CELLS, cells / 2):
            tops.append((below[0].baseline + above[0].baseline) / 2)
    return [top for top in tops[-1:] if not _is_prose([s for s in strips if s.baseline > top])]


def _is_prose(strips: list[Strip]) -> bool:
    long = [strip for strip in strips if len(strip.text) >= _SHORTEST_PROSE]
    if len(long) < _FEWEST_LINES or sum(len(s.text) for s in long) < 0.7 * sum(
        len(s.text) for s in strips
    ):
        return False
    is_tall = len(long) > 12 and sum(s.text.count(" ") > 4 for s in long) > 0.8 * len(strips)
    has_sentences = any(strip.text.endswith(".") or ". " in strip.text for strip in long)
    return wrapped_share(long) > 0.25 or (is_tall and has_sentences)


def _is_drawn_by_cell(strips: list[Strip], gutter: float) -> bool:
    """A table of prose is drawn a few lines on each side in turn."""
    changes = sum((a.left < gutter) != (b.left < gutter) for a, b in pairwise(strips))
    return 5 <= changes < len(strips) / 2
