"""Checks quotes against sources that come with the call."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile

from proofchart.errors import at, invalid
from proofchart.extraction.reading import read_file
from proofchart.settings.limits import Limits
from proofchart.text.batches import Library
from proofchart.text.document import Document
from proofchart.v1.extraction_pb2 import (
    CheckInlineQuotesRequest,
    CheckInlineQuotesResponse,
    InlineSource,
)
from proofchart.v1.quote_pb2 import CitedQuote
from proofchart.v1.text_pb2 import Passage

QUOTES_A_RESPONSE = 200


async def check_inline(
    requests: AsyncIterator[CheckInlineQuotesRequest], limits: Limits
) -> AsyncIterator[CheckInlineQuotesResponse]:
    sources: dict[str, list[InlineSource]] = {}
    quotes: list[CitedQuote] = []
    characters = 0
    async for request in requests:
        for source in request.sources:
            characters += len(source.text) + sum(len(each.text) for each in source.passages)
            sources.setdefault(source.name, []).append(source)
        quotes += request.quotes
        limits.check("max_record_characters", characters, "characters of text", "sources")
        limits.check("max_quotes", len(quotes), "quotes", "quotes")
    if not sources:
        raise invalid("sources", "give at least one, to check the quotes against")
    documents = (_document(name, entries, limits) for name, entries in sources.items())
    incomplete = [name for name in sources if any(entry.partly_read for entry in sources[name])]
    library = await asyncio.to_thread(Library, documents, incomplete)
    for first in range(0, len(quotes), QUOTES_A_RESPONSE):
        batch = quotes[first : first + QUOTES_A_RESPONSE]
        checks = await asyncio.to_thread(library.check, batch, limits, first)
        yield CheckInlineQuotesResponse(quotes=checks)


def _document(name: str, entries: list[InlineSource], limits: Limits) -> Document:
    if not name.strip():
        raise invalid("sources", "each needs a name")
    passages = [passage for entry in entries for passage in entry.passages]
    with at(f"sources[{name[:100]}]"):
        if text := "".join(entry.text for entry in entries):
            if passages:
                raise invalid("text", "give the text or its passages, not both")
            passages = _passages_of(text, limits)
        _check_unbroken(passages)
    return Document(
        name,
        passages,
        unread_pages=[page for entry in entries for page in entry.unread_pages],
    )


def _passages_of(text: str, limits: Limits) -> list[Passage]:
    with NamedTemporaryFile(prefix="proofchart-inline-") as file:
        file.write(text.encode("utf-8-sig"))
        file.flush()
        batches = read_file("inline.txt", Path(file.name), limits)
        return [passage for batch in batches for passage in batch.passages]


def _check_unbroken(passages: Iterable[Passage]) -> None:
    end = None
    for index, passage in enumerate(passages):
        if passage.start < 0 or end not in (None, passage.start):
            raise invalid(f"passages[{index}].start", "must be where the passage before it ends")
        end = passage.start + len(passage.text)
