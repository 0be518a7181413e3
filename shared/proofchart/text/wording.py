"""Confirms that a run of typed words is the text at a place that its skeleton nominated."""

import re
from bisect import bisect_left
from typing import NamedTuple

from proofchart.text.boundaries import cuts_a_word, is_accent
from proofchart.text.document import Document
from proofchart.text.skeleton import skeleton_of
from proofchart.text.typography import plain, same_but_for_typography

_WIDEST_SPACING = 80
_DASHES = re.compile("-{2,}")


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
        # The work of confirming one place, counted in plain characters compared.
        self.cost = len(typed) + 150 * len(self._lead + self._trail) + 300 * (not typed.isascii())

    def confirm(self, document: Document, position: int) -> Span | None:
        """Return the span of the words whose skeleton is at `position`, if they are these."""
        text, skeleton = document.text, document.skeleton
        start = _reach_back(text, skeleton.offset(position), self._lead)
        if cuts_a_word(text, start):
            return None
        last = skeleton.offset(position + len(self.letters) - 1)
        end = _reach_on(text, _past_accents(text, last + 1), self._trail)
        if cuts_a_word(text, end):
            return None
        return Span(start, end) if same_but_for_typography(self.typed, text[start:end]) else None


def _past_accents(text: str, at: int) -> int:
    while at < len(text) and is_accent(text[at]):
        at += 1
    return at


def _reach_back(text: str, at: int, marks: str) -> int:
    """Return where the punctuation `marks` would start, if it is what comes before `at`."""
    if text.endswith(marks, 0, at):
        return at - len(marks)
    widths = range(min(len(marks) + _WIDEST_SPACING, at))
    return at - bisect_left(widths, _count(marks), key=lambda n: _count(text[at - n : at]))


def _reach_on(text: str, at: int, marks: str) -> int:
    """Return where the punctuation `marks` would end, if it is what comes after `at`."""
    if text.startswith(marks, at):
        return at + len(marks)
    widths = range(min(len(marks) + _WIDEST_SPACING, len(text) - at))
    return at + bisect_left(widths, _count(marks), key=lambda n: _count(text[at : at + n]))


def _count(marks: str) -> int:
    """Count marks as they compare: spaces are none, and a run of dashes is one."""
    return len(_DASHES.sub("-", "".join(plain(marks).replace("''", '"').split())))
