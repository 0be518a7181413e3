"""Gathers the sources that come with a call into a record."""

import re
from collections.abc import Callable, Iterable

from proofchart.errors import at, invalid
from proofchart.settings.limits import Limits
from proofchart.text.batches import Library
from proofchart.text.document import Document
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.text_pb2 import Mark, Passage

_AFTER_A_BLANK_LINE = re.compile(r"(?<=\n\n)(?=[^\n])")


def paragraphs_of(text: str) -> list[Passage]:
    passages, start = [], 0
    for number, words in enumerate(_AFTER_A_BLANK_LINE.split(text), 1):
        mark = Mark(offset=start, paragraph=number)
        passages.append(Passage(number=number, start=start, text=words, marks=[mark]))
        start += len(words)
    return passages


class InlineRecord:
    """`read` turns the plain text of a source into its passages."""

    def __init__(
        self, limits: Limits, read: Callable[[str], list[Passage]] = paragraphs_of
    ) -> None:
        self.entries: dict[str, list[InlineSource]] = {}
        self._limits = limits
        self._read = read
        self._characters = 0

    def add(self, sources: Iterable[InlineSource]) -> None:
        for source in sources:
            if not source.name.strip():
                raise invalid("sources", "each needs a name")
            self._characters += len(source.text) + sum(len(each.text) for each in source.passages)
            self.entries.setdefault(source.name, []).append(source)
        self._limits.check(
            "max_record_characters", self._characters, "characters of text", "sources"
        )

    def library(self) -> Library:
        """This takes time in proportion to the text, so call it off the event loop."""
        if not self.entries:
            raise invalid("sources", "give at least one, to check against")
        return Library(
            [self._document(name, entries) for name, entries in self.entries.items()],
            [name for name, entries in self.entries.items() if any(e.partly_read for e in entries)],
        )

    def _document(self, name: str, entries: list[InlineSource]) -> Document:
        passages = [passage for entry in entries for passage in entry.passages]
        with at(f"sources[{name[:100]}]"):
            if text := "".join(entry.text for entry in entries):
                if passages:
                    raise invalid("text", "give the text or its passages, not both")
                passages = self._read(text)
            _check_unbroken(passages)
        unread = [page for entry in entries for page in entry.unread_pages]
        return Document(name, passages, unread_pages=unread)


def _check_unbroken(passages: Iterable[Passage]) -> None:
    end = None
    for index, passage in enumerate(passages):
        if passage.start < 0 or end not in (None, passage.start):
            raise invalid(f"passages[{index}].start", "must be where the passage before it ends")
        end = passage.start + len(passage.text)
