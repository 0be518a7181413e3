"""Confirms that a run of typed words is the text at a place that its skeleton nominated."""

from typing import NamedTuple

from proofchart.text.boundaries import cuts_a_word, is_accent
from proofchart.text.document import Document
from proofchart.text.skeleton import skeleton_of
from proofchart.text.typography import same_but_for_typography

_WIDEST_SPACING = 80


class Span(NamedTuple):
    """Offsets into a document's `text`."""

    start: int
    end: int


class Wording:
    """Words that must stand in the source as typed, typography aside."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.letters = skeleton_of(typed)
        first = next((at for at, character in enumerate(typed) if skeleton_of(character)), 0)
        last = len(typed)
        while last > first and not skeleton_of(typed[last - 1]):
            last -= 1
        last = _past_accents(typed, last)
        self._lead, self._trail = typed[:first], typed[last:]

    def confirm(self, document: Document, position: int) -> Span | None:
        """Return the span of the words whose skeleton is at `position`, if they are these."""
        text, skeleton = document.text, document.skeleton
        start: int | None = skeleton.offset(position)
        if self._lead:
            start = _reach_back(text, skeleton.offset(position), self._lead)
        if start is None or cuts_a_word(text, start):
            return None
        end: int | None = _past_accents(text, skeleton.offset(position + len(self.letters) - 1) + 1)
        if end and self._trail:
            end = _reach_on(text, end, self._trail)
        if end is None or cuts_a_word(text, end):
            return None
        return Span(start, end) if same_but_for_typography(self.typed, text[start:end]) else None


def _past_accents(text: str, at: int) -> int:
    while at < len(text) and is_accent(text[at]):
        at += 1
    return at


def _reach_back(text: str, at: int, marks: str) -> int | None:
    """Return where the punctuation `marks` starts, if it is what comes before `at`."""
    if text.endswith(marks, 0, at):
        return at - len(marks)
    for start in range(at - 1, max(at - len(marks) - _WIDEST_SPACING, -1), -1):
        if text[start].isalnum():
            break
        if same_but_for_typography(marks, text[start:at]):
            return start
    return None


def _reach_on(text: str, at: int, marks: str) -> int | None:
    """Return where the punctuation `marks` ends, if it is what comes after `at`."""
    if text.startswith(marks, at):
        return at + len(marks)
    for last in range(at, min(at + len(marks) + _WIDEST_SPACING, len(text))):
        if text[last].isalnum():
            break
        if same_but_for_typography(marks, text[at : last + 1]):
            return last + 1
    return None
