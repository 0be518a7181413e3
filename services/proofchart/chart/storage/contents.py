"""Uploaded files and their passages. Neither changes once it is stored."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, bindparam, func, insert, select

from proofchart.chart.rules.query import search_text
from proofchart.chart.storage.database import Row, Transaction
from proofchart.chart.storage.paging import PageRequest, page
from proofchart.chart.storage.schema import contents, file_chunks, passages
from proofchart.v1.store_pb2 import StoredSketches
from proofchart.v1.text_pb2 import Passage

NEIGHBOURS = 2

CREATE = insert(contents).returning(contents.c.id)
SKETCHES = select(contents.c.sketches).where(contents.c.id == bindparam("content_id"))
ADD_CHUNK, ADD_PASSAGES = insert(file_chunks), insert(passages)
CHUNK = select(file_chunks.c.data).where(
    file_chunks.c.content_id == bindparam("content_id"), file_chunks.c.number == bindparam("number")
)
PASSAGES = select(passages.c.number, passages.c.start, passages.c.text, passages.c.marks).where(
    passages.c.content_id == bindparam("content_id")
)


def _number_at(offset: str) -> ColumnElement[int]:
    holder = passages.alias()
    query = (
        select(holder.c.number)
        .where(holder.c.content_id == bindparam("content_id"), holder.c.start <= bindparam(offset))
        .order_by(holder.c.start.desc())
        .limit(1)
    )
    return func.coalesce(query.scalar_subquery(), 0)


FROM_OFFSET = PASSAGES.where(passages.c.number >= _number_at("start"))
NUMBERED = PASSAGES.where(passages.c.number == bindparam("number"))
WHOLE = PASSAGES.order_by(passages.c.number)
AROUND = WHOLE.where(
    passages.c.number.between(_number_at("start") - NEIGHBOURS, _number_at("end") + NEIGHBOURS)
)


def passage_of(row: Row) -> Passage:
    passage = Passage(number=row["number"], start=row["start"], text=row["text"])
    passage.MergeFromString(row["marks"])
    return passage


def _marks_of(passage: Passage) -> bytes:
    """Copying the whole is several times quicker than copying each mark."""
    bare = Passage()
    bare.CopyFrom(passage)
    bare.number, bare.start, bare.text = 0, 0, ""
    return bare.SerializeToString()


async def create(tx: Transaction, source_id: str, sketches: Iterable[bytes]) -> int:
    body = StoredSketches(sketches=sketches).SerializeToString()
    return int(await tx.value(CREATE, source_id=source_id, sketches=body))


async def sketches_of(tx: Transaction, content_id: int) -> Sequence[bytes]:
    return StoredSketches.FromString(await tx.value(SKETCHES, content_id=content_id)).sketches


async def add_chunk(tx: Transaction, content_id: int, number: int, data: bytes) -> None:
    await tx.run(ADD_CHUNK, content_id=content_id, number=number, data=data)


async def add_passages(tx: Transaction, content_id: int, batch: Iterable[Passage]) -> None:
    rows = [
        {
            "content_id": content_id,
            "number": passage.number,
            "start": passage.start,
            "text": (text := passage.text),
            "search_text": search_text(text),
            "marks": _marks_of(passage),
        }
        for passage in batch
    ]
    await tx.run_each(ADD_PASSAGES, rows)


async def chunk(tx: Transaction, content_id: int, number: int) -> bytes | None:
    data: bytes | None = await tx.value(CHUNK, content_id=content_id, number=number)
    return data


async def numbered(tx: Transaction, content_id: int, number: int) -> Passage | None:
    row = await tx.first(NUMBERED, content_id=content_id, number=number)
    return None if row is None else passage_of(row)


async def around(tx: Transaction, content_id: int, start: int, end: int) -> list[Passage]:
    """Return the passages that hold a span, with their neighbours."""
    rows = await tx.run(AROUND, content_id=content_id, start=start, end=end)
    return [passage_of(row) for row in rows]


async def whole(tx: Transaction, content_id: int) -> Iterable[Passage]:
    return map(passage_of, await tx.run(WHOLE, content_id=content_id))


async def list_passages(
    tx: Transaction, content_id: int, start: int, request: PageRequest
) -> tuple[list[Passage], str]:
    rows, token = await page(
        tx, FROM_OFFSET, passages.c.number, request, content_id=content_id, start=start
    )
    return [passage_of(row) for row in rows], token
