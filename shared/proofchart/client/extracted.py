"""What was read from one file, and how it is sent back to have quotes checked against it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from proofchart.v1.extraction_pb2 import (
    CheckInlineQuotesRequest,
    DocumentSummary,
    InlineSource,
    Omission,
)
from proofchart.v1.quote_pb2 import CitedQuote
from proofchart.v1.text_pb2 import Passage

MESSAGE_BYTES = 1024 * 1024
QUOTES_IN_A_MESSAGE = 200


@dataclass(frozen=True)
class ExtractedDocument:
    summary: DocumentSummary
    passages: Sequence[Passage]


@dataclass
class Extracted:
    """A file's documents, each before those that it encloses, and what was left out of them."""

    documents: list[ExtractedDocument] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)

    def add(self, document: ExtractedDocument) -> None:
        """Take a document that came, as they all do, just after what it encloses."""
        place, within = len(self.documents), f"{document.summary.name}/"
        while place and self.documents[place - 1].summary.name.startswith(within):
            place -= 1
        self.documents.insert(place, document)

    def inline_sources(self) -> Iterator[InlineSource]:
        """A file that was refused is among them, so that no quote is called absent from it."""
        for document in self.documents:
            summary = document.summary
            for number, passages in enumerate(_in_parts(document.passages)):
                yield InlineSource(
                    name=summary.name,
                    title=summary.title,
                    passages=passages,
                    unread_pages=() if number else summary.unread_pages,
                )
        for omission in self.omissions:
            if not omission.skipped:
                yield InlineSource(name=omission.name, partly_read=True)


def inline_requests(
    sources: Iterable[InlineSource], quotes: Sequence[CitedQuote]
) -> Iterator[CheckInlineQuotesRequest]:
    for source in sources:
        yield CheckInlineQuotesRequest(sources=[source])
    for first in range(0, len(quotes), QUOTES_IN_A_MESSAGE):
        yield CheckInlineQuotesRequest(quotes=quotes[first : first + QUOTES_IN_A_MESSAGE])


def _in_parts(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    part: list[Passage] = []
    size = 0
    for passage in passages:
        if size > MESSAGE_BYTES:
            yield part
            part, size = [], 0
        part.append(passage)
        size += passage.ByteSize()
    yield part
