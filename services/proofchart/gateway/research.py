"""Stores an article's research as sources."""

import copy
import hashlib
import re
from collections.abc import AsyncIterator

from proofchart.errors import ProofchartError, at, invalid
from proofchart.gateway.backends import Backends
from proofchart.gateway.uploading import preview, upload
from proofchart.rpc.interceptor import Context
from proofchart.v1.gateway_pb2 import ImportResearchRequest, ResearchItem, UploadSourceRequest
from proofchart.v1.source_pb2 import SourceDetails, Upload, UploadHeader

CHUNK_BYTES = 1024 * 1024
LONGEST_STEM = 60


async def import_research(
    backends: Backends, request: ImportResearchRequest, context: Context
) -> list[Upload]:
    backends.limits.check("max_enclosed_files", len(request.items), "items", "items")
    if not request.items:
        raise invalid("items", "give at least one")
    files: dict[str, tuple[UploadHeader, bytes]] = {}
    for index, item in enumerate(request.items):
        with at(f"items[{index}]"):
            header, content = _as_file(request.case_id, item)
            if header.name in files:
                raise invalid("url", "is also that of an earlier item; keep one")
            try:
                await preview(backends, header, context)
            except ProofchartError as error:
                field = error.field.removeprefix("details.")
                raise ProofchartError(error.reason, error.message, field) from None
        files[header.name] = header, content
    return [await _store(backends, *file, context) for file in files.values()]


async def _store(
    backends: Backends, header: UploadHeader, content: bytes, context: Context
) -> Upload:
    """Finding the same text again is no change, so it keeps its first time and manifest."""
    found_again = copy.deepcopy(header)
    found_again.details.ClearField("retrieve_time")
    found_again.details.ClearField("manifest_reference")
    if unchanged := await preview(backends, found_again, context):
        return unchanged[0]
    return (await upload(backends, _parts(header, content), context)).uploads[0]


def _as_file(case_id: str, item: ResearchItem) -> tuple[UploadHeader, bytes]:
    identity = item.url.strip() or item.title.strip()
    if not identity:
        raise invalid("url", "is required, unless there is a title")
    words = re.findall(r"[^\W_]+", re.sub(r"^\w+://(?:www\.)?", "", identity).lower())
    stem = "-".join(words)[:LONGEST_STEM]
    details = SourceDetails(
        url=item.url,
        title=item.title,
        type=item.type,
        summary=item.summary,
        quality_score=item.quality_score if item.HasField("quality_score") else None,
        retrieve_time=item.retrieve_time if item.HasField("retrieve_time") else None,
        manifest_reference=item.manifest_reference,
        summary_only=not item.text.strip(),
    )
    content = (item.text.strip() or item.summary.strip() or identity).encode("utf-8-sig")
    header = UploadHeader(
        case_id=case_id,
        name=f"research/{stem}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}.txt",
        details=details,
        size=len(content),
        sha256=hashlib.sha256(content).hexdigest(),
    )
    return header, content


async def _parts(header: UploadHeader, content: bytes) -> AsyncIterator[UploadSourceRequest]:
    yield UploadSourceRequest(header=header)
    for start in range(0, len(content), CHUNK_BYTES):
        yield UploadSourceRequest(chunk=content[start : start + CHUNK_BYTES])
