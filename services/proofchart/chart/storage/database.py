"""Transactions on a SQLite file: one writer at a time, and readers that never wait for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import ClauseElement

from proofchart.chart.storage.compiling import compiled
from proofchart.chart.storage.migrating import migrate
from proofchart.errors import ProofchartError, Reason

READERS = 4
PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"

Row = sqlite3.Row


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.afterwards: list[Callable[[], None]] = []

    async def run(self, statement: ClauseElement, /, **values: Any) -> list[Row]:
        return list(await self._connection.execute_fetchall(*compiled(statement, values)))

    async def run_each(self, statement: ClauseElement, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            sql, constants = compiled(statement, rows[0])
            await self._connection.executemany(sql, [{**constants, **row} for row in rows])

    async def first(self, statement: ClauseElement, /, **values: Any) -> Row | None:
        return next(iter(await self.run(statement, **values)), None)

    async def value(self, statement: ClauseElement, /, **values: Any) -> Any:
        row = await self.first(statement, **values)
        return None if row is None else row[0]


class Database:
    def __init__(
        self, writer: aiosqlite.Connection, readers: Sequence[aiosqlite.Connection]
    ) -> None:
        self._writer: asyncio.Queue[aiosqlite.Connection] = asyncio.Queue()
        self._readers: asyncio.Queue[aiosqlite.Connection] = asyncio.LifoQueue()
        self._writer.put_nowait(writer)
        for reader in readers:
            self._readers.put_nowait(reader)

    def reading(self) -> AbstractAsyncContextManager[Transaction]:
        """See one snapshot, which holds every change committed before the first query."""
        return _transaction(self._readers, "BEGIN")

    def glancing(self) -> AbstractAsyncContextManager[Transaction]:
        """Run a single query, which needs no transaction around it."""
        return _transaction(self._readers, None)

    def writing(self) -> AbstractAsyncContextManager[Transaction]:
        """Commit durably when the block ends, or roll back if it raises."""
        return _transaction(self._writer, "BEGIN IMMEDIATE")


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the file, creating or upgrading its tables as needed."""
    async with AsyncExitStack() as stack:
        connections = []
        try:
            await asyncio.to_thread(migrate, path)
            for _ in range(1 + READERS):
                connection = await stack.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None)
                )
                connection.row_factory = Row
                await connection.executescript(PRAGMAS)
                connections.append(connection)
        except sqlite3.DatabaseError as error:
            raise ProofchartError(Reason.UNAVAILABLE, f"cannot open {path}: {error}") from error
        yield Database(connections[0], connections[1:])


@asynccontextmanager
async def _transaction(
    idle: asyncio.Queue[aiosqlite.Connection], begin: str | None
) -> AsyncIterator[Transaction]:
    connection = await idle.get()
    transaction = Transaction(connection)
    try:
        if begin:
            await connection.execute_fetchall(begin)
        yield transaction
        if begin:
            await connection.commit()
    except BaseException as error:
        # A connection runs its calls in order, awaited or not. So even if this is cancelled too,
        # it follows any statement still running, and precedes the next transaction.
        await connection.rollback()
        if isinstance(error, sqlite3.OperationalError):
            raise ProofchartError(Reason.UNAVAILABLE, f"the store failed: {error}") from error
        raise
    finally:
        idle.put_nowait(connection)
        for callback in transaction.afterwards:
            callback()
