"""Checks quotes against sources that come with the call."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import NamedTemporaryFile

from proofchart.extraction.reading import read_file
from proofchart.settings.limits import Limits
from proofchart.text.inline import InlineRecord
from proofchart.v1.extraction_pb2 import (
    CheckInlineQuotesRequest,
    CheckInlineQuotesResponse,
)
from proofchart.v1.quote_pb2 import CitedQuote
from proofchart.v1.text_pb2 import Passage

QUOTES_A_RESPONSE = 200


async def check_inline(
    requests: AsyncIterator[CheckInlineQuotesRequest], limits: Limits
) -> AsyncIterator[CheckInlineQuotesResponse]:
    record = InlineRecord(limits, lambda text: _passages_of(text, limits))
    quotes: list[CitedQuote] = []
    async for request in requests:
        record.add(request.sources)
        quotes += request.quotes
        limits.check("max_quotes", len(quotes), "quotes", "quotes")
    library = await asyncio.to_thread(record.library)
    for first in range(0, len(quotes), QUOTES_A_RESPONSE):
        batch = quotes[first : first + QUOTES_A_RESPONSE]
        checks = await asyncio.to_thread(library.check, batch, limits, first)
        yield CheckInlineQuotesResponse(quotes=checks)


def _passages_of(text: str, limits: Limits) -> list[Passage]:
    with NamedTemporaryFile(prefix="proofchart-inline-") as file:
        file.write(text.encode("utf-8-sig"))
        file.flush()
        batches = read_file("inline.txt", Path(file.name), limits)
        return [passage for batch in batches for passage in batch.passages]
