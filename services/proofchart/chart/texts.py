"""Keeps the texts that were last quoted from, ready to be searched again."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from cachetools import LRUCache

from proofchart.chart.rules.versioning import HeldSource
from proofchart.chart.storage import contents
from proofchart.chart.storage.database import Transaction
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.source_pb2 import Source
from proofchart.v1.text_pb2 import Passage

CACHED_CHARACTERS = 5_000_000


@dataclass(frozen=True)
class Text:
    document: Document
    record: Record


class Texts:
    def __init__(self) -> None:
        self._by_content: LRUCache[int, Text] = LRUCache(
            CACHED_CHARACTERS, lambda text: min(text.document.end + 1000, CACHED_CHARACTERS)
        )

    async def of(self, tx: Transaction, held: HeldSource) -> Text:
        if (text := self._by_content.get(held.content_id)) is None:
            passages = await contents.whole(tx, held.content_id)
            text = await asyncio.to_thread(_prepare, held.source, passages)
            self._by_content[held.content_id] = text
        return text


def _prepare(source: Source, passages: Iterable[Passage]) -> Text:
    document = Document(source.name, list(passages), unread_pages=source.document.unread_pages)
    return Text(document, Record([document]))
