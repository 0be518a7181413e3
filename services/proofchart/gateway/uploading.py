"""Takes a file from a caller, through the extraction service, into the store."""

import hashlib
from collections.abc import AsyncIterator, Iterator

from proofchart.errors import invalid
from proofchart.gateway.backends import Backends
from proofchart.rpc.interceptor import Context
from proofchart.rpc.spool import Spool
from proofchart.settings.limits import Limits
from proofchart.v1.extraction_pb2 import ExtractRequest, ExtractResponse
from proofchart.v1.gateway_pb2 import UploadSourceRequest
from proofchart.v1.source_pb2 import Upload, UploadHeader
from proofchart.v1.store_pb2 import CheckUploadRequest, PutSourceRequest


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
) -> list[Upload]:
    header = (await anext(requests, UploadSourceRequest())).header
    if unchanged := await preview(backends, header, context):
        return unchanged
    with Spool(ExtractRequest) as file, Spool(ExtractResponse) as text:
        file.append(ExtractRequest(name=header.name))
        await _receive(requests, header, file, backends.limits)
        reading = backends.extraction.Extract(
            iter(file), timeout=backends.timeout("extraction", context)
        )
        async for response in reading:
            text.append(response)
        stored = await backends.store.PutSource(
            _parts(header, file, text),
            **backends.as_caller(context),
        )
    return list(stored.uploads)


async def _receive(
    requests: AsyncIterator[UploadSourceRequest],
    header: UploadHeader,
    file: Spool[ExtractRequest],
    limits: Limits,
) -> None:
    """Spool the bytes, check them against the header, and complete it."""
    what = f"bytes in {header.name}"
    size, digest = 0, hashlib.sha256()
    async for request in requests:
        if request.HasField("header"):
            raise invalid("header", "must come once, before the chunks")
        chunk = request.chunk
        size += len(chunk)
        limits.check("max_file_bytes", size, what)
        digest.update(chunk)
        file.append(ExtractRequest(chunk=chunk))
    if header.HasField("size") and header.size != size:
        raise invalid("header.size", f"{size:,} {what} came, not {header.size:,}")
    if header.sha256.lower() not in ("", digest.hexdigest()):
        raise invalid("header.sha256", f"does not match the {what}; did it change on the way?")
    header.size, header.sha256 = size, digest.hexdigest()


def _parts(
    header: UploadHeader, file: Spool[ExtractRequest], text: Spool[ExtractResponse]
) -> Iterator[PutSourceRequest]:
    yield PutSourceRequest(header=header)
    for request in file:
        if request.chunk:
            yield PutSourceRequest(chunk=request.chunk)
    for response in text:
        summary = response.summary if response.HasField("summary") else None
        yield PutSourceRequest(passages=response.passages, summary=summary)
