"""Transactions on a SQLite file: one writer at a time, and readers that never wait for it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, CursorResult, Executable, NullPool, RowMapping, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from proofchart.chart.storage.migrating import migrate
from proofchart.errors import ProofchartError, Reason

READERS = 4
PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")

BEGIN, BEGIN_WRITING = text("BEGIN"), text("BEGIN IMMEDIATE")
COMMIT = text("COMMIT")

Row = RowMapping
T = TypeVar("T")


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self.afterwards: list[Callable[[], None]] = []

    async def run(self, statement: Executable, /, **values: Any) -> CursorResult[Any]:
        return await _to_the_end(self._connection.execute(statement, values))

    async def run_each(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            await _to_the_end(self._connection.execute(statement, rows))

    async def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        return (await self.run(statement, **values)).mappings().all()

    async def first(self, statement: Executable, /, **values: Any) -> Row | None:
        return (await self.run(statement, **values)).mappings().first()

    async def value(self, statement: Executable, /, **values: Any) -> Any:
        return (await self.run(statement, **values)).scalar()


class Database:
    def __init__(self, writer: AsyncConnection, readers: Sequence[AsyncConnection]) -> None:
        self._writer: asyncio.Queue[AsyncConnection] = asyncio.Queue()
        self._readers: asyncio.Queue[AsyncConnection] = asyncio.LifoQueue()
        self._writer.put_nowait(writer)
        for reader in readers:
            self._readers.put_nowait(reader)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """See one snapshot, which holds every change committed before the first query."""
        async with _transaction(self._readers, BEGIN) as transaction:
            yield transaction

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Transaction]:
        """Commit durably when the block ends, or roll back if it raises."""
        async with _transaction(self._writer, BEGIN_WRITING) as transaction:
            yield transaction
            await transaction.run(COMMIT)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the file, creating or upgrading its tables as needed."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        isolation_level="AUTOCOMMIT",
        poolclass=NullPool,
        hide_parameters=True,
    )
    async with AsyncExitStack() as stack:
        writer = await stack.enter_async_context(engine.connect())
        for pragma in PRAGMAS:
            await writer.exec_driver_sql(f"PRAGMA {pragma}")
        await writer.execute(BEGIN_WRITING)
        await writer.run_sync(migrate)
        await writer.execute(COMMIT)
        readers = [await stack.enter_async_context(engine.connect()) for _ in range(READERS)]
        yield Database(writer, readers)


@asynccontextmanager
async def _transaction(
    idle: asyncio.Queue[AsyncConnection], begin: Executable
) -> AsyncIterator[Transaction]:
    connection = await idle.get()
    transaction = Transaction(connection)
    try:
        await transaction.run(begin)
        yield transaction
    except OperationalError as error:
        raise ProofchartError(Reason.UNAVAILABLE, f"the store failed: {error.orig}") from error
    finally:
        try:
            await _to_the_end(connection.rollback())
        finally:
            idle.put_nowait(connection)
            for callback in transaction.afterwards:
                callback()


async def _to_the_end(statement: Awaitable[T]) -> T:
    """Let a statement finish before a cancellation takes effect, so its connection stays sound."""
    task = asyncio.ensure_future(statement)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        while not task.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([task])
        raise
