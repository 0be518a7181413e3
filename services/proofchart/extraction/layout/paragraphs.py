"""Finds where paragraphs begin, from the spacing, indents and endings of lines."""

import re
from dataclasses import dataclass
from itertools import pairwise

from proofchart.extraction.clauses import begins_clause
from proofchart.extraction.layout.page import Strip
from proofchart.extraction.sentences import ends_sentence, runs_on

BULLET = re.compile(r"[•·▪■◦●○\ue000-\uf8ff]|\ufffd{1,6}(?!\S)")
_ENDS_ITEM = re.compile(r"(?:[:;]|[;,] (?:and|or|and/or))$")


@dataclass(frozen=True)
class _Column:
    lines: list[Strip]
    left: float
    right: float

    def has_room(self, line: Strip, following: Strip) -> bool:
        """Say whether the next word would easily have fitted on the line."""
        letter = (following.right - following.left) / len(following.text)
        word = letter * (len(following.text.split(None, 1)[0]) + 1)
        return line.right + word + 0.12 * (self.right - self.left) < self.right

    def indents_paragraphs(self) -> bool:
        return any(
            0.7 * line.size < line.left - self.left < 7 * line.size
            and following.left - self.left < 2
            for line, following in pairwise(self.lines)
        )


class Paragraphs:
    """Takes the columns of a document in reading order, and sets `opens` on their lines."""

    def __init__(self) -> None:
        self._previous: _Column | None = None

    def interrupt(self) -> None:
        """Note that text is missing here, so that no sentence is joined across the gap."""
        self._previous = None

    def divide(self, lines: list[Strip]) -> None:
        if not lines:
            return
        column = _Column(lines, min(s.left for s in lines), max(s.right for s in lines))
        if lines[0].opens is None:
            lines[0].opens = not (self._previous and _carries_over(self._previous, column))
        for at in range(1, len(lines)):
            if lines[at].opens is None:
                lines[at].opens = _opens(column, at)
        self._previous = column


def _begins_item(line: Strip) -> bool:
    if line.text[:1].islower() and ")" not in line.text:
        return False
    return bool(BULLET.match(line.text)) or begins_clause(line.text)


def _differ_in_size(above: Strip, line: Strip) -> bool:
    return abs(above.size - line.size) > 0.14 * max(above.size, line.size)


def _opens(column: _Column, at: int) -> bool:
    above, line = column.lines[at - 1], column.lines[at]
    gap = line.baseline - above.baseline
    ended = ends_sentence(above.text)
    if "\t" in line.text:
        return True
    if _begins_item(line) and (
        ended or _ENDS_ITEM.search(above.text) or column.has_room(above, line)
    ):
        return True
    if not ended and line.text[0].islower() and gap < 4 * line.size:
        return False
    if "\t" in above.text or gap > 3.2 * line.size:
        return True
    if _differ_in_size(above, line) and (ended or gap > 1.4 * min(above.size, line.size)):
        return True
    if gap > 1.25 * _nearby_spacing(column.lines, at):
        return ended or column.has_room(above, line) or not runs_on(above.text, line.text)
    if not (ended or above.text.endswith(":")):
        return False
    is_indented = line.left > above.left + 0.7 * line.size and not _begins_item(above)
    return is_indented or column.has_room(above, line)


def _nearby_spacing(lines: list[Strip], at: int) -> float:
    gaps = (
        lines[near].baseline - lines[near - 1].baseline
        for near in (at - 1, at + 1)
        if 0 < near < len(lines)
    )
    return min((gap for gap in gaps if gap > 0.7 * lines[at].size), default=2 * lines[at].size)


def _carries_over(before: _Column, after: _Column) -> bool:
    last, first = before.lines[-1], after.lines[0]
    ended = ends_sentence(last.text)
    if "\t" in first.text or "\t" in last.text:
        return False
    if _begins_item(first):
        return not _ENDS_ITEM.search(last.text) and runs_on(last.text, "")
    if not ended and first.text[0].islower():
        return True
    if _differ_in_size(last, first):
        return False
    is_full = len(last.text) > 25 and not before.has_room(last, first)
    if ended:
        return is_full and first.left - after.left < 2 and after.indents_paragraphs()
    return runs_on(last.text, first.text) or (is_full and len(before.lines) > 1)
