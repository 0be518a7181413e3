"""Stores the next version of a source, with its index entries and its event."""

import copy
from collections.abc import Iterable

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.naming import checked_name, checked_source_name, new_id
from proofchart.chart.rules.permissions import require_attorney
from proofchart.chart.rules.versioning import (
    HeldSource,
    changes_source,
    link_after,
    upload_details,
    with_types,
)
from proofchart.chart.storage import contents, members, search, sources
from proofchart.chart.store import Store, Visit
from proofchart.errors import invalid
from proofchart.v1 import event_pb2
from proofchart.v1.event_pb2 import Event, EventKind
from proofchart.v1.extraction_pb2 import DocumentSummary
from proofchart.v1.source_pb2 import (
    UPLOAD_OUTCOME_ADDED,
    UPLOAD_OUTCOME_CHANGED,
    UPLOAD_OUTCOME_UNCHANGED,
    Source,
    SourceDetails,
    Upload,
    UploadHeader,
)
from proofchart.v1.store_pb2 import PutSourceRequest

VERBS = {
    event_pb2.EVENT_KIND_SOURCE_ADDED: "added",
    event_pb2.EVENT_KIND_SOURCE_CHANGED: "changed",
    event_pb2.EVENT_KIND_SOURCE_REMOVED: "removed",
}


async def shown(visit: Visit, source_id: str) -> Source:
    held = await sources.find(visit.tx, visit.caller, visit.case.id, source_id)
    return with_types([held.source], visit.case.policy)[0]


async def readers_named(visit: Visit, names: Iterable[str]) -> set[str]:
    """Return who may read a source restricted to these members: they, and the caller."""
    require_attorney(visit.caller, visit.case, "restrict a source")
    named = await members.find_members(visit.tx, visit.caller.organization_id, names)
    return named and named | {visit.caller.id}


async def admit_upload(
    visit: Visit, header: UploadHeader
) -> tuple[HeldSource | None, SourceDetails]:
    """Check a header, and return the source that it would replace and the new details."""
    header.name = checked_source_name("name", header.name)
    header.sha256 = header.sha256.lower()
    if header.case_file:
        checked_name("case_file", header.case_file)
    held = await sources.named(visit.tx, visit.caller, visit.case.id, header.name)
    if header.restricted_to:
        wanted = await readers_named(visit, header.restricted_to)
        if held and wanted != await readers_named(visit, held.source.restricted_to):
            raise invalid("restricted_to", f"{header.name} already exists; restrict it first")
    return held, upload_details(held, header, visit.case.policy)


async def store_upload(
    store: Store,
    visit: Visit,
    header: UploadHeader,
    parts: Iterable[PutSourceRequest],
    summary: DocumentSummary,
) -> Upload:
    tx = visit.tx
    held, details = await admit_upload(visit, header)
    if held and not changes_source(held, header, details):
        source, outcome = held.source, UPLOAD_OUTCOME_UNCHANGED
    else:
        source = copy.deepcopy(held.source) if held else await _create(visit, header)
        if held and held.source.sha256 == header.sha256:
            content_id = held.content_id
        else:
            content_id = await _store_content(visit, source.id, parts)
            source.sha256, source.size = header.sha256, header.size
            source.document.CopyFrom(summary)
        source.details.CopyFrom(details)
        source.removed, source.case_file = False, header.case_file
        await add_version(store, visit, held, source, content_id)
        outcome = UPLOAD_OUTCOME_CHANGED if held else UPLOAD_OUTCOME_ADDED
    if link := link_after(header, details, source):
        await sources.set_link(tx, source.id, link)
    return Upload(source=await shown(visit, source.id), outcome=outcome)


async def add_version(
    store: Store, visit: Visit, held: HeldSource | None, source: Source, content_id: int
) -> None:
    """Store `source` as the version after `held`. From this commit on, what cited it is stale."""
    tx, case_id = visit.tx, visit.case.id
    source.version += 1
    source.updated_by = visit.caller.name
    source.update_time.CopyFrom(now())
    await sources.add_version(tx, source, content_id)
    indexed = held.content_id if held and not held.source.removed else None
    to_index = None if source.removed else content_id
    if indexed != to_index:
        if indexed is not None:
            await search.unindex(tx, case_id, source.id, indexed)
        if to_index is not None:
            await search.index(tx, case_id, source.id, to_index)
    kind = _kind_of(source)
    event = Event(
        case_id=case_id,
        kind=kind,
        actor=visit.caller.name,
        summary=f"{VERBS[kind]} {source.name} (version {source.version})",
        source_id=source.id,
        source_version=source.version,
    )
    await store.record(tx, event)


def _kind_of(source: Source) -> EventKind.ValueType:
    if source.removed:
        return event_pb2.EVENT_KIND_SOURCE_REMOVED
    if source.version == 1:
        return event_pb2.EVENT_KIND_SOURCE_ADDED
    return event_pb2.EVENT_KIND_SOURCE_CHANGED


async def _create(visit: Visit, header: UploadHeader) -> Source:
    source = Source(id=new_id("source"), name=header.name)
    await sources.create(visit.tx, visit.case.id, source)
    if header.restricted_to:
        readers = await readers_named(visit, header.restricted_to)
        await sources.set_readers(visit.tx, source.id, readers)
    return source


async def _store_content(visit: Visit, source_id: str, parts: Iterable[PutSourceRequest]) -> int:
    content_id, chunks = await contents.create(visit.tx, source_id), 0
    for part in parts:
        if part.chunk:
            chunks += 1
            await contents.add_chunk(visit.tx, content_id, chunks, part.chunk)
        await contents.add_passages(visit.tx, content_id, part.passages)
    return content_id
