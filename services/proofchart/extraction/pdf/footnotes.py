"""Parts footnotes from the body, and takes their marks out of it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from proofchart.extraction.layout.page import LOWER, RAISE, Strip
from proofchart.extraction.sentences import ends_sentence
from proofchart.extraction.signs import Role, Signs
from proofchart.extraction.superscripts import NOTE_LABEL, is_note_mark, superscript

_RAISED = re.compile(f"( ?){RAISE}([^{LOWER}]*){LOWER}")
_RAISED_LABEL = re.compile(rf"{RAISE}({NOTE_LABEL}){LOWER}\s*(?=\S)")
_PLAIN_LABEL = re.compile(rf"({NOTE_LABEL})(?:[./]?\s+(?=\S)|(?=[A-Z“\"]))")
_RULE = re.compile(r"[—–_-]{4,}")


@dataclass
class Note:
    label: str
    lines: list[Strip] = field(default_factory=list)
    # It began in an earlier column.
    is_continued: bool = False


class Footnotes:
    """Takes the pages of a document in order, since a note may run on from one to the next."""

    def __init__(self, signs: Signs) -> None:
        self._signs = signs
        self._last: Note | None = None

    def take_from(self, columns: list[list[Strip]], page: int) -> list[Note]:
        """Remove the notes from the foot of each column, and return them."""
        marked = [line for column in columns for line in column if RAISE in line.text]
        if not marked and not self._last:
            return []
        uses = Counter(
            label
            for line in marked
            for raised in _RAISED.finditer(line.text, 1)
            for label in raised[2].split(",")
        )
        marks = set(uses)
        notes: list[Note] = []
        for column in columns:
            notes += self._take_from_column(column, marks)
        self._last = notes[-1] if notes else None
        noted = {note.label: uses[note.label] for note in notes if not note.is_continued}
        for line in marked:
            raised, line.text = line.text, without_marks(line.text, noted)
            if self._signs.wanted:
                signed = without_marks(raised, noted, self._signs)
                self._signs.signed_lines[page, line.text] = signed
        for column in columns:
            column[:] = [line for line in column if line.text]
        return notes

    def _take_from_column(self, column: list[Strip], marks: set[str]) -> list[Note]:
        body_size = max((line.size for line in column if len(line.text) > 25), default=0)
        labels = [_label(line, marks, body_size) for line in column]
        first = next(
            (at for at in range(1, len(column)) if _begins_notes(column, labels, at)), None
        )
        labelled = len(column) if first is None else first
        start = self._start_of_continuation(column, labelled, body_size)
        notes = []
        if self._last and start < labelled:
            notes.append(Note(self._last.label, column[start:labelled], is_continued=True))
        for line, label in zip(column[labelled:], labels[labelled:], strict=True):
            if label:
                marks.discard(label[1])
                line.text = line.text[label.end() :]
                notes.append(Note(label[1]))
            notes[-1].lines.append(line)
        if notes:
            del column[start - bool(start and _RULE.fullmatch(column[start - 1].text)) :]
            self._last = notes[-1]
        return notes

    def _start_of_continuation(self, column: list[Strip], end: int, body_size: float) -> int:
        if self._last is None:
            return end
        last, start = self._last.lines[-1], end
        while start and abs(column[start - 1].size - last.size) < 0.3:
            if _RULE.fullmatch(column[start - 1].text):
                return start
            start -= 1
            if start and column[start].baseline - column[start - 1].baseline > 1.7 * last.size:
                break
        if start in (0, end):
            return end
        is_smaller = last.size < 0.93 * body_size
        if ends_sentence(last.text):
            return start if is_smaller and end < len(column) else end
        spacing = median(b.baseline - a.baseline for a, b in pairwise(column[: start + 1]))
        is_tighter = end - start > 1 and spacing > 1.7 * last.size
        return start if is_smaller or is_tighter or column[start].text[0].islower() else end


def _label(line: Strip, marks: set[str], body_size: float) -> re.Match[str] | None:
    if label := _RAISED_LABEL.match(line.text):
        return label if label[1] in marks or line.size < 0.93 * body_size else None
    label = _PLAIN_LABEL.match(line.text) if line.size < 0.93 * body_size else None
    return label if label and label[1] in marks else None


def _begins_notes(column: list[Strip], labels: list[re.Match[str] | None], at: int) -> bool:
    """Notes run to the foot of the column, so no larger text follows them."""
    if not labels[at]:
        return False
    line, above = column[at], column[at - 1]
    is_apart = line.baseline - above.baseline > 1.3 * line.size or line.size < 0.93 * above.size
    is_apart = is_apart or ends_sentence(above.text) or bool(_RULE.fullmatch(above.text))
    return is_apart and all(s.size < 1.1 * line.size or len(s.text) < 25 for s in column[at:])


def without_marks(text: str, noted: Mapping[str, int], signs: Signs | None = None) -> str:
    """`noted` gives the labels of the page's notes, and how often each is seen raised."""

    def resolve(raised: re.Match[str]) -> str:
        before, space, mark = text[: raised.start()], raised[1], raised[2]
        uses = min(noted.get(label, 0) for label in mark.split(","))
        if before and is_note_mark(before, mark, uses):
            signed = (signs.of(Role.NOTE_MARK, label) for label in mark.split(",") if signs)
            return "".join(signed) + (" " if text[raised.end() :][:1].isalnum() else "")
        return space + superscript(before, mark)

    return _RAISED.sub(resolve, text).strip()
