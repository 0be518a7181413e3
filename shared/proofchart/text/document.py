"""A source's text, or a stretch of it, with the means to cite any span."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from proofchart.errors import invalid
from proofchart.text.citations import pin_and_citation
from proofchart.text.highlights import add_highlights
from proofchart.text.skeleton import Skeleton
from proofchart.v1.quote_pb2 import Match
from proofchart.v1.text_pb2 import Mark, Passage

_LOCATORS = {
    Mark.DESCRIPTOR.fields_by_name[name]
    for name in (
        "page",
        "printed_page",
        "bates",
        "line",
        "paragraph",
        "clause",
        "footnote",
        "sheet",
        "row",
    )
}


class Document:
    """Any unbroken run of a source's passages.

    Methods take and give the source's offsets; `text[0]` is the character at `start`.
    """

    def __init__(
        self, name: str, passages: Iterable[Passage], *, unread_pages: Iterable[int] = ()
    ) -> None:
        self.name = name
        self.passages = tuple(passages)
        self.unread_pages = tuple(unread_pages)
        self.text = "".join([passage.text for passage in self.passages])
        self._starts = [passage.start for passage in self.passages]
        self._latest_marks: tuple[int, list[int], list[Mark]] = -1, [], []
        self.start = self._starts[0] if self.passages else 0
        self.end = self.start + len(self.text)
        if self.passages and self._starts[-1] + len(self.passages[-1].text) != self.end:
            raise ValueError("a document's passages must follow one another without a gap")

    @cached_property
    def skeleton(self) -> Skeleton:
        return Skeleton(self.text)

    def slice(self, start: int, end: int) -> str:
        """Return a span's characters. Raises INVALID_FIELD if it is empty or out of range."""
        self._check(start, end)
        return self.text[start - self.start : end - self.start]

    def marks(self, start: int, end: int) -> list[Mark]:
        """Return the marks that locate a span, from the one in force at its first character."""
        self._check(start, end)
        found: list[Mark] = []
        for index in range(self._index(start), self._index(end - 1) + 1):
            offsets, marks = self._marks_of(index)
            first = max(bisect_right(offsets, start) - 1, 0)
            found += marks[first : bisect_left(offsets, end, first)]
        return found or [Mark(offset=start)]

    def cite(self, start: int, end: int) -> Match:
        """Return a span's words and place. Raises INVALID_FIELD if it is empty or out of range."""
        marks = self.marks(start, end)
        first, last = marks[0], marks[-1]
        pin, citation = pin_and_citation(self.name, first, last)
        # Most locators are empty in any one file, and setting a field costs as much when it is.
        locators = {field.name: value for field, value in first.ListFields() if field in _LOCATORS}
        match = Match(
            source=self.name,
            quote=self.text[start - self.start : end - self.start],
            start=start,
            end=end,
            passage=self.passages[self._index(start)].number,
            last_page=last.page,
            pin=pin,
            citation=citation,
            **locators,
        )
        if speakers := [mark.speaker for mark in marks if mark.speaker]:
            match.speaker = "; ".join(dict.fromkeys(speakers))
        if first.question and all(mark.question for mark in marks):
            match.question = True
        if any(mark.ocr for mark in marks):
            match.ocr = True
        if first.HasField("box"):
            lines = self.text[first.offset - self.start : self._end_of_mark(end - 1) - self.start]
            add_highlights(match, marks, lines)
        return match

    def _end_of_mark(self, offset: int) -> int:
        index = self._index(offset)
        offsets, _ = self._marks_of(index)
        following = bisect_right(offsets, offset)
        if following < len(offsets):
            return offsets[following]
        return self._starts[index + 1] if index + 1 < len(self._starts) else self.end

    def _marks_of(self, index: int) -> tuple[list[int], list[Mark]]:
        """Keep the last passage's marks as lists, which are read far faster than a message."""
        latest, offsets, marks = self._latest_marks
        if latest != index:
            marks = self.passages[index].marks[:]
            offsets = [mark.offset for mark in marks]
            self._latest_marks = index, offsets, marks
        return offsets, marks

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _check(self, start: int, end: int) -> None:
        if end <= start:
            raise invalid("end", f"must be greater than start ({start}), not {end}")
        if start < self.start or end > self.end:
            field = "end" if self.start <= start < self.end else "start"
            raise invalid(field, f"the span {start} to {end} is outside the text of {self.name}")
