"""Keeps the texts that were last quoted from, ready to be searched again."""

import asyncio
from collections.abc import Iterable, Sequence

from cachetools import LRUCache

from proofchart.chart.rules.versioning import HeldSource
from proofchart.chart.storage import contents
from proofchart.chart.storage.database import Transaction
from proofchart.text.batches import Library
from proofchart.text.document import Document
from proofchart.v1.source_pb2 import Source
from proofchart.v1.text_pb2 import Passage

# A record that is larger than this is kept too, but alone.
CACHED_CHARACTERS = 10_000_000
_LEAST_COST = 1_000


class Texts:
    def __init__(self) -> None:
        self._by_contents: LRUCache[tuple[int, ...], Library] = LRUCache(CACHED_CHARACTERS, _cost)

    async def of(self, tx: Transaction, sources: Sequence[HeldSource]) -> Library:
        key = tuple(held.content_id for held in sources)
        if (library := self._by_contents.get(key)) is None:
            texts = [(held.source, await contents.whole(tx, held.content_id)) for held in sources]
            library = await asyncio.to_thread(_library, texts)
            self._by_contents[key] = library
        return library


def _library(texts: Sequence[tuple[Source, Iterable[Passage]]]) -> Library:
    return Library(
        [
            Document(source.name, passages, unread_pages=source.document.unread_pages)
            for source, passages in texts
        ],
        incomplete=[source.name for source, _ in texts if source.document.unread_files],
    )


def _cost(library: Library) -> int:
    characters = sum(document.end + _LEAST_COST for document in library.documents)
    return min(characters + _LEAST_COST, CACHED_CHARACTERS)
