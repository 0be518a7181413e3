"""The extraction service's edge: receives an upload, and has it read."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Self

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.extraction.drafts.formats import draft_format
from proofchart.extraction.enclosures.containers import read_container
from proofchart.extraction.formats import format_in, format_of
from proofchart.extraction.inline import check_inline
from proofchart.extraction.pool import WorkerPool
from proofchart.extraction.reading import read_file
from proofchart.settings.limits import Limits
from proofchart.v1.draft_pb2 import Draft
from proofchart.v1.extraction_pb2 import (
    CheckInlineQuotesRequest,
    CheckInlineQuotesResponse,
    ExtractClaimsRequest,
    ExtractClaimsResponse,
    ExtractRequest,
    ExtractResponse,
)
from proofchart.v1.extraction_pb2_grpc import ExtractionServiceServicer

# Plain text meets no native parser, and this much of it is read sooner than a worker starts.
SMALL_TEXT_BYTES = 64 * 1024
_LONGEST_NAME = 1_000


class ExtractionServicer(ExtractionServiceServicer):
    """Leaving its `async with` block ends its worker processes."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._pool = WorkerPool(limits)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._pool.close()

    async def Extract(
        self, request_iterator: AsyncIterator[ExtractRequest], context: object
    ) -> AsyncIterator[ExtractResponse]:
        requests = aiter(request_iterator)
        first = await _naming_request(requests)
        name = first.name
        try:
            # A format that is not read is refused before its bytes are received.
            format_of(name)
            with NamedTemporaryFile(prefix="proofchart-upload-") as upload:
                size, path = await self._receive(requests, upload), Path(upload.name)
                async with aclosing(self._read(name, path, size, first.with_files)) as responses:
                    async for response in responses:
                        yield response
        except ProofchartError as error:
            if error.reason is Reason.INVALID_FIELD:
                raise
            raise ProofchartError(error.reason, f"{name}: {error.message}") from None

    async def ExtractClaims(
        self, request: ExtractClaimsRequest, context: object
    ) -> ExtractClaimsResponse:
        name, content = request.name, request.content
        if not 0 < len(name) <= _LONGEST_NAME:
            raise invalid(
                "name", f"must be the file's name, of at most {_LONGEST_NAME:,} characters"
            )
        try:
            self._limits.check("max_draft_bytes", len(content), "bytes", "content")
            is_plain = draft_format(name).name in ("markdown", "text")
            with NamedTemporaryFile(prefix="proofchart-draft-") as upload:
                path = Path(upload.name)
                await asyncio.to_thread(path.write_bytes, content)
                if is_plain and len(content) <= SMALL_TEXT_BYTES:
                    draft = await asyncio.to_thread(self._read_draft_here, name, path, request.plan)
                else:
                    draft = await self._pool.read_draft(name, path, plan=request.plan)
        except ProofchartError as error:
            raise ProofchartError(error.reason, f"{name}: {error.message}") from None
        return ExtractClaimsResponse(draft=draft)

    async def CheckInlineQuotes(
        self, request_iterator: AsyncIterator[CheckInlineQuotesRequest], context: object
    ) -> AsyncIterator[CheckInlineQuotesResponse]:
        async for response in check_inline(request_iterator, self._limits):
            yield response

    def _read(
        self, name: str, path: Path, size: int, with_files: bool
    ) -> AsyncGenerator[ExtractResponse]:
        file_format = format_in(name, path)
        if file_format.encloses:
            return read_container(name, path, self._pool, with_files=with_files)
        if file_format.name == "text" and size <= SMALL_TEXT_BYTES:
            return self._read_here(name, path)
        return self._pool.read(name, path)

    async def _read_here(self, name: str, path: Path) -> AsyncGenerator[ExtractResponse]:
        for response in await asyncio.to_thread(lambda: list(read_file(name, path, self._limits))):
            yield response

    def _read_draft_here(self, name: str, path: Path, plan: bool) -> Draft:
        # Imported only now, since compiling its patterns would slow every start.
        from proofchart.extraction.drafts.reading import read_draft

        return read_draft(name, path, self._limits, plan=plan)

    async def _receive(self, requests: AsyncIterator[ExtractRequest], upload: IO[bytes]) -> int:
        size = 0
        async for request in requests:
            if request.HasField("name"):
                raise invalid("name", "must be sent once, before the chunks")
            chunk = request.chunk
            size += len(chunk)
            self._limits.check("max_file_bytes", size, "bytes")
            upload.write(chunk)
        upload.flush()
        return size


async def _naming_request(requests: AsyncIterator[ExtractRequest]) -> ExtractRequest:
    first = await anext(requests, ExtractRequest())
    if not first.name:
        raise invalid("name", "the first message must give the file's name")
    if len(first.name) > _LONGEST_NAME:
        raise invalid("name", f"must be at most {_LONGEST_NAME:,} characters")
    return first
