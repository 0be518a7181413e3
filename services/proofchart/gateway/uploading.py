"""Takes a file from a caller, through the extraction service, into the store."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from contextlib import aclosing
from itertools import chain, zip_longest
from typing import Any, Self

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.gateway.backends import Backends
from proofchart.rpc.interceptor import Context
from proofchart.rpc.spool import Spool
from proofchart.settings.limits import Limits
from proofchart.v1.extraction_pb2 import ExtractRequest, ExtractResponse, Omission
from proofchart.v1.gateway_pb2 import UploadSourceRequest, UploadSourceResponse
from proofchart.v1.source_pb2 import Upload, UploadHeader
from proofchart.v1.store_pb2 import CheckUploadRequest, PutSourceRequest

# These are about one enclosed file. Any other failure would meet the rest too.
OF_ONE_FILE = (Reason.ALREADY_EXISTS, Reason.INVALID_FIELD, Reason.NOT_FOUND)


class File:
    """Bytes on their way, with their size and hash so far."""

    def __init__(self) -> None:
        self.chunks = Spool(ExtractRequest)
        self.size = 0
        self.digest = hashlib.sha256()

    def add(self, chunk: bytes) -> None:
        if chunk:
            self.chunks.append(ExtractRequest(chunk=chunk))
            self.size += len(chunk)
            self.digest.update(chunk)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.chunks.__exit__()


async def preview(backends: Backends, header: UploadHeader, context: Context) -> list[Upload]:
    """Refuse what the header shows cannot be stored. Return the sources if nothing would change."""
    checked = await backends.store.CheckUpload(
        CheckUploadRequest(header=header), **backends.as_caller(context)
    )
    if not (header.sha256 or header.HasField("size")):
        raise invalid("header.size", "or sha256 is required, so that a file cut short is refused")
    backends.limits.check("max_file_bytes", header.size, f"bytes in {header.name}")
    return [checked.unchanged] if checked.HasField("unchanged") else []


async def upload(
    backends: Backends, requests: AsyncIterator[UploadSourceRequest], context: Context
) -> UploadSourceResponse:
    """Store the file itself last, so that an upload cut short is never taken to be complete."""
    header = (await anext(requests, UploadSourceRequest())).header
    if unchanged := await preview(backends, header, context):
        return UploadSourceResponse(uploads=unchanged)
    header.name = header.name.strip().replace("\\", "/")
    account, enclosed = UploadSourceResponse(), list[str]()

    async def put(header: UploadHeader, file: File, text: Iterable[ExtractResponse]) -> Any:
        header.size, header.sha256 = file.size, file.digest.hexdigest()
        within = [name for name in enclosed if name.startswith(f"{header.name}/")]
        parts = _parts(header, file, text, within)
        return (await backends.store.PutSource(parts, **backends.as_caller(context))).uploads

    with File() as file:
        await _receive(requests, header, file, backends.limits)
        async with aclosing(_documents(backends, header, file, context)) as documents:
            async for last, inner, text in documents:
                name = last.summary.name
                if last.HasField("omission"):
                    account.omissions.append(last.omission)
                elif name == header.name:
                    uploads = [*await put(header, file, text), *account.uploads]
                    return UploadSourceResponse(uploads=uploads, omissions=account.omissions)
                else:
                    try:
                        account.uploads.extend(await put(_header_of(name, header), inner, text))
                    except ProofchartError as error:
                        if error.reason not in OF_ONE_FILE:
                            raise
                        account.omissions.append(Omission(name=name, cause=error.message))
                    enclosed.append(name)
    raise ProofchartError(Reason.UNAVAILABLE, "the extraction service stopped before the end")


async def _receive(
    requests: AsyncIterator[UploadSourceRequest], header: UploadHeader, file: File, limits: Limits
) -> None:
    what = f"bytes in {header.name}"
    async for request in requests:
        if request.HasField("header"):
            raise invalid("header", "must come once, before the chunks")
        file.add(request.chunk)
        limits.check("max_file_bytes", file.size, what)
    if header.HasField("size") and header.size != file.size:
        raise invalid("header.size", f"{file.size:,} {what} came, not {header.size:,}")
    if header.sha256.lower() not in ("", file.digest.hexdigest()):
        raise invalid("header.sha256", f"does not match the {what}; did it change on the way?")


async def _documents(
    backends: Backends, header: UploadHeader, file: File, context: Context
) -> AsyncGenerator[tuple[ExtractResponse, File, Spool[ExtractResponse]]]:
    """Yield each document's last message, its bytes if it is enclosed, and its text."""
    requests = chain([ExtractRequest(name=header.name, with_files=True)], file.chunks)
    responses: Any = backends.extraction.Extract(requests)
    async with aclosing(responses):
        while True:
            with File() as inner, Spool(ExtractResponse) as text:
                response = ExtractResponse()
                while not (response.HasField("summary") or response.HasField("omission")):
                    # An archive may take any time in all, so long as it keeps yielding files.
                    try:
                        async with asyncio.timeout(backends.timeout("extraction", context)):
                            response = await anext(responses)
                    except StopAsyncIteration:
                        return
                    except TimeoutError:
                        raise ProofchartError(
                            Reason.DEADLINE_EXCEEDED,
                            "the extraction service did not answer in time",
                        ) from None
                    inner.add(response.chunk)
                    response.ClearField("chunk")
                    text.append(response)
                yield response, inner, text


def _header_of(name: str, container: UploadHeader) -> UploadHeader:
    return UploadHeader(
        case_id=container.case_id,
        name=name,
        restricted_to=container.restricted_to,
        reread=container.reread,
    )


def _parts(
    header: UploadHeader, file: File, text: Iterable[ExtractResponse], enclosed: list[str]
) -> Iterator[PutSourceRequest]:
    """Send bytes and text side by side, so that a small file is one message."""
    part, end = PutSourceRequest(header=header), ExtractResponse()
    for number, (piece, read) in enumerate(zip_longest(file.chunks, text)):
        if number:
            yield part
            part = PutSourceRequest()
        part.chunk = piece.chunk if piece else b""
        if read:
            part.passages.extend(read.passages)
            end = read
    part.MergeFrom(PutSourceRequest(summary=end.summary, sketches=end.sketches, enclosed=enclosed))
    yield part
