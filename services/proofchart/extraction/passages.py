"""Joins located lines into passages: one for each paragraph, or several for a long one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import compress

from proofchart.extraction.document import Line, Opens, Place
from proofchart.extraction.sentences import last_sentence_start
from proofchart.text.highlights import narrowed
from proofchart.v1.text_pb2 import Passage

MAX_PASSAGE_CHARACTERS = 1_500
_SEPARATORS = {Opens.NOTHING: "\n", Opens.PASSAGE: "\n", Opens.PARAGRAPH: "\n\n"}
_PLAIN_FIELDS = tuple(enumerate(Place._fields[: Place._fields.index("box")]))


def passages_of(lines: Iterable[Line]) -> Iterator[Passage]:
    draft = _Draft()
    for line in lines:
        if draft.text:
            draft.text += _SEPARATORS[line.opens]
            if line.opens:
                yield from draft.finish()
        draft.add(line)
        if len(draft.text) > MAX_PASSAGE_CHARACTERS:
            yield from draft.shorten()
    if draft.text:
        draft.text += "\n"
        yield from draft.finish()


class _Draft:
    """The text that is not yet in a passage, and the places at which its marks will stand."""

    def __init__(self) -> None:
        self.text = ""
        self._start = 0
        self._offsets: list[int] = []
        self._places: list[Place] = []
        self._passages = 0
        self._paragraphs = 0

    def add(self, line: Line) -> None:
        text, place, opens, _ = line
        if opens is Opens.PARAGRAPH or not self._paragraphs:
            self._paragraphs += 1
        if not self._places or self._places[-1] != place:
            self._offsets.append(len(self.text))
            self._places.append(place)
        follows_hyphen = self.text.endswith("-\n")
        self.text += text if self.text and not follows_hyphen else text.lstrip()

    def finish(self) -> Iterator[Passage]:
        yield self._passage(0, len(self.text))
        self._start += len(self.text)
        self.text, self._offsets, self._places = "", [], []

    def shorten(self) -> Iterator[Passage]:
        taken = 0
        while len(self.text) - taken > MAX_PASSAGE_CHARACTERS:
            cut = _best_cut(self.text, taken)
            self._divide_line(cut)
            yield self._passage(taken, cut)
            taken = cut
        first = bisect_right(self._offsets, taken) - 1
        self._offsets = [max(0, offset - taken) for offset in self._offsets[first:]]
        self._places = self._places[first:]
        self.text = self.text[taken:]
        self._start += taken

    def _divide_line(self, cut: int) -> None:
        """Give each part of a line that is cut its own part of the box."""
        at = bisect_right(self._offsets, cut) - 1
        start, place = self._offsets[at], self._places[at]
        if place.box and start < cut:
            end = self._offsets[at + 1] if at + 1 < len(self._offsets) else len(self.text)
            line, parts = self.text[start:end], ((0, cut - start), (cut - start, end - start))
            boxes = (narrowed(place.box, line, *part) for part in parts)
            self._places[at : at + 1] = [place._replace(box=box) for box in boxes]
            self._offsets.insert(at + 1, cut)

    def _passage(self, start: int, end: int) -> Passage:
        """Fields are set one by one, which takes half as long as passing them by keyword."""
        self._passages += 1
        passage = Passage()
        passage.number, passage.start = self._passages, self._start + start
        passage.text = self.text[start:end]
        add_mark = passage.marks.add
        for at in range(bisect_right(self._offsets, start) - 1, bisect_left(self._offsets, end)):
            mark, offset, place = add_mark(), self._offsets[at], self._places[at]
            mark.offset = self._start + (offset if offset > start else start)
            mark.paragraph = self._paragraphs
            for at_field, name in compress(_PLAIN_FIELDS, place):
                setattr(mark, name, place[at_field])
            if place.box:
                box = mark.box
                box.left, box.top, box.right, box.bottom = place.box
        return passage


def _best_cut(text: str, start: int) -> int:
    """Prefer the end of a sentence, then of a line, then of a word."""
    earliest, latest = start + MAX_PASSAGE_CHARACTERS // 10, start + MAX_PASSAGE_CHARACTERS
    return (
        last_sentence_start(text, earliest, latest)
        or text.rfind("\n", earliest, latest) + 1
        or text.rfind(" ", earliest, latest) + 1
        or latest
    )
