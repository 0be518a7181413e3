"""Reads an archive or a mail and all that it encloses: many files at once, answered in order."""

import asyncio
import struct
from collections import deque
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO

from proofchart.errors import ProofchartError
from proofchart.extraction.enclosures.names import Names
from proofchart.extraction.enclosures.unpacking import Unpacked, Unpacking
from proofchart.extraction.formats import format_in
from proofchart.extraction.pool import WORKERS, WorkerPool
from proofchart.v1.extraction_pb2 import DocumentSummary, ExtractResponse, Omission

_FILES_AHEAD = 16 * WORKERS
_SPOOLED_IN_MEMORY = 256 * 1024
_CHUNK_BYTES = 512 * 1024
_LENGTH = struct.Struct("!I")
_NAMED_IN_A_NOTICE = 3


@dataclass(eq=False)
class _File:
    name: str
    path: Path
    containers: tuple["_File", ...] = ()
    encloses: bool = False
    cause: str = ""
    skipped: bool = False
    unread: list[str] = field(default_factory=list)

    def fail(self, error: ProofchartError) -> None:
        """Only a failure of the upload itself ends the call."""
        if not self.containers:
            raise error
        self.cause = error.message


async def read_container(
    name: str, path: Path, pool: WorkerPool, *, with_files: bool
) -> AsyncGenerator[ExtractResponse]:
    with TemporaryDirectory(prefix="proofchart-unpacked-") as folder:
        files = _Walk(pool, folder).innermost_first(_File(name, path, encloses=True))
        async with aclosing(files), aclosing(_read_ahead(files, pool)) as readings:
            async for file, spool in readings:
                for response in _answer(file, spool, with_files=with_files):
                    yield response
                if file.containers:
                    file.path.unlink(missing_ok=True)


class _Walk:
    """Unpacks one container at a time, so that names and limits fall the same way on every run."""

    def __init__(self, pool: WorkerPool, folder: str) -> None:
        self._pool = pool
        self._folder = folder
        self._names = Names()
        self._files = self._size = 0

    async def innermost_first(self, file: _File) -> AsyncGenerator[_File]:
        for enclosed in await self._unpack(file) if file.encloses else ():
            async with aclosing(self.innermost_first(enclosed)) as inner:
                async for each in inner:
                    yield each
        yield file

    async def _unpack(self, container: _File) -> list[_File]:
        unpacking = Unpacking(self._folder, len(container.containers) + 1, self._files, self._size)
        try:
            unpacked = await self._pool.unpack(container.name, container.path, unpacking)
            self._files += len(unpacked)
            self._size += sum(each.size for each in unpacked)
            return await asyncio.to_thread(self._named, unpacked, container) if unpacked else []
        except ProofchartError as error:
            container.fail(error)
            return []

    def _named(self, unpacked: list[Unpacked], container: _File) -> list[_File]:
        containers, files = (*container.containers, container), []
        for each in unpacked:
            path = Path(each.path)
            encloses = not each.cause and format_in(each.name, path).encloses
            name = self._names.give(container.name, each.name, encloses=encloses)
            files.append(_File(name, path, containers, encloses, each.cause, each.skipped))
        return files


async def _read_ahead(
    files: AsyncGenerator[_File], pool: WorkerPool
) -> AsyncGenerator[tuple[_File, IO[bytes]]]:
    """Yield each file with its spooled responses. One that fails midway has then sent nothing."""
    # Other uploads then wait for a worker behind a few of these files, and not behind them all.
    turns = asyncio.Semaphore(WORKERS)
    ahead: deque[tuple[_File, IO[bytes], asyncio.Task[None]]] = deque()
    try:
        while (file := await anext(files, None)) or ahead:
            if file:
                spool = SpooledTemporaryFile(_SPOOLED_IN_MEMORY)  # noqa: SIM115
                ahead.append((file, spool, asyncio.create_task(_spool(file, spool, pool, turns))))
            while ahead and (not file or len(ahead) > _FILES_AHEAD or ahead[0][2].done()):
                first, responses, reading = ahead[0]
                await reading
                yield first, responses
                responses.close()
                ahead.popleft()
    finally:
        for _, responses, reading in ahead:
            reading.cancel()
            responses.close()
        await asyncio.gather(*(reading for _, _, reading in ahead), return_exceptions=True)


async def _spool(file: _File, spool: IO[bytes], pool: WorkerPool, turns: asyncio.Semaphore) -> None:
    if file.cause:
        return
    try:
        async with turns, aclosing(pool.read(file.name, file.path)) as responses:
            async for response in responses:
                spool.write(_LENGTH.pack(response.ByteSize()) + response.SerializeToString())
    except ProofchartError as error:
        file.fail(error)


def _answer(file: _File, spool: IO[bytes], *, with_files: bool) -> Iterator[ExtractResponse]:
    if file.cause:
        for container in () if file.skipped else file.containers:
            container.unread.append(file.name)
        omission = Omission(name=file.name, cause=file.cause, skipped=file.skipped)
        yield ExtractResponse(omission=omission)
        return
    if with_files and file.containers:
        with file.path.open("rb") as content:
            while chunk := content.read(_CHUNK_BYTES):
                yield ExtractResponse(chunk=chunk)
    spool.seek(0)
    while length := spool.read(_LENGTH.size):
        response = ExtractResponse.FromString(spool.read(*_LENGTH.unpack(length)))
        if file.unread and response.HasField("summary"):
            _note_unread(response.summary, file.unread)
        yield response


def _note_unread(summary: DocumentSummary, unread: list[str]) -> None:
    summary.unread_files.extend(unread)
    named = ", ".join(name.removeprefix(f"{summary.name}/") for name in unread[:_NAMED_IN_A_NOTICE])
    others = len(unread) - _NAMED_IN_A_NOTICE
    more = f" and {others:,} more" if others > 0 else ""
    summary.notices.append(f"Of the files that it encloses, these were not read: {named}{more}.")
