"""Searches several documents as one."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from proofchart.text.alterations import Reading
from proofchart.text.document import Document
from proofchart.text.finder import Finder
from proofchart.text.occurrences import Allowance, anchor_of, occurrence
from proofchart.text.skeleton import skeleton_of
from proofchart.v1.quote_pb2 import Match

if TYPE_CHECKING:
    from proofchart.text.near_misses import NearMiss

# No skeleton holds this byte, so nothing is found across two documents.
_BETWEEN_DOCUMENTS = b"\0"


class Shelf:
    def __init__(self, documents: Sequence[Document], incomplete: Container[str] = ()) -> None:
        self.documents = documents
        self.partly_read = [one for one in documents if one.unread_pages or one.name in incomplete]
        skeletons = [document.skeleton.letters for document in documents]
        self._starts = list(accumulate((len(letters) + 1 for letters in skeletons), initial=0))
        self._finder = Finder(_BETWEEN_DOCUMENTS.join(skeletons))

    def occurrences(
        self, reading: Reading, allowance: Allowance
    ) -> Iterator[tuple[Document, Match]]:
        """Yield each occurrence in order. Raises TooMuchWorkError when the allowance is spent."""
        for position in self._finder.find(reading.wordings[anchor_of(reading)].letters):
            number = bisect_right(self._starts, position) - 1
            document = self.documents[number]
            if match := occurrence(reading, document, position - self._starts[number], allowance):
                yield document, match

    def nearest(self, typed: str) -> "NearMiss | None":
        letters = skeleton_of(typed)
        position = self._finder.nearest(letters) if letters else None
        if position is None:
            return None
        middle = max(position + len(letters) // 2, 0)
        number = min(bisect_right(self._starts, middle), len(self.documents)) - 1
        return _near_miss()(typed, letters, self.documents[number], position - self._starts[number])


@cache
def _near_miss() -> Callable[[str, bytes, Document, int], "NearMiss | None"]:
    from proofchart.text.near_misses import near_miss  # imports rapidfuzz, which is slow

    return near_miss
