"""Takes an uploaded file, and the text that was read from it, into the store."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass

from proofchart.chart.revising import add_version, readers_named, remove_enclosed, shown
from proofchart.chart.rules.naming import checked_name, checked_source_name, new_id
from proofchart.chart.rules.versioning import (
    HeldSource,
    changes_source,
    link_after,
    reads_differently,
    upload_details,
)
from proofchart.chart.storage import contents, sources
from proofchart.chart.store import Store, Visit
from proofchart.errors import invalid
from proofchart.v1.source_pb2 import (
    UPLOAD_OUTCOME_ADDED,
    UPLOAD_OUTCOME_CHANGED,
    UPLOAD_OUTCOME_REMOVED,
    UPLOAD_OUTCOME_UNCHANGED,
    Source,
    SourceDetails,
    Upload,
    UploadHeader,
)
from proofchart.v1.store_pb2 import PutSourceRequest


@dataclass(frozen=True)
class Delivery:
    header: UploadHeader
    parts: Iterable[PutSourceRequest]
    last: PutSourceRequest


async def unchanged_by(visit: Visit, header: UploadHeader) -> Upload | None:
    """Refuse an upload that could not be stored. Return its answer if there is nothing to store."""
    held, details = await _admit(visit, header)
    if (
        held is None
        or header.reread
        or not header.sha256
        or changes_source(held, header, details)
        or link_after(header, details, held.source) not in (None, held.link)
    ):
        return None
    return Upload(source=await shown(visit, held.source.id), outcome=UPLOAD_OUTCOME_UNCHANGED)


async def take_in(store: Store, visit: Visit, delivery: Delivery) -> list[Upload]:
    header, summary = delivery.header, delivery.last.summary
    held, details = await _admit(visit, header)
    is_new_text = held is None or reads_differently(held, header, summary)
    if held and not changes_source(held, header, details) and not (header.reread and is_new_text):
        source, outcome = held.source, UPLOAD_OUTCOME_UNCHANGED
    else:
        source = copy.deepcopy(held.source) if held else await _create(visit, header)
        if held and not is_new_text:
            content_id = held.content_id
        else:
            content_id = await _store_content(visit, source.id, delivery)
            source.sha256, source.size = header.sha256, header.size
            source.document.CopyFrom(summary)
        source.details.CopyFrom(details)
        source.removed, source.case_file = False, header.case_file
        await add_version(store, visit, held, source, content_id)
        outcome = UPLOAD_OUTCOME_CHANGED if held else UPLOAD_OUTCOME_ADDED
    if link := link_after(header, details, source):
        await sources.set_link(visit.tx, source.id, link)
    gone = await remove_enclosed(store, visit, source.name, delivery.last.enclosed)
    return [
        Upload(source=await shown(visit, source.id), outcome=outcome),
        *(Upload(source=each, outcome=UPLOAD_OUTCOME_REMOVED) for each in gone),
    ]


async def _admit(visit: Visit, header: UploadHeader) -> tuple[HeldSource | None, SourceDetails]:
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


async def _create(visit: Visit, header: UploadHeader) -> Source:
    source = Source(id=new_id("source"), name=header.name)
    await sources.create(visit.tx, visit.case.id, source)
    inherits = await sources.inherit_restriction(visit.tx, visit.case.id, source)
    if header.restricted_to and not inherits:
        readers = await readers_named(visit, header.restricted_to)
        await sources.restrict(visit.tx, visit.case.id, source, readers)
    return source


async def _store_content(visit: Visit, source_id: str, delivery: Delivery) -> int:
    content_id, chunks = await contents.create(visit.tx, source_id, delivery.last.sketches), 0
    for part in delivery.parts:
        if part.chunk:
            chunks += 1
            await contents.add_chunk(visit.tx, content_id, chunks, part.chunk)
        await contents.add_passages(visit.tx, content_id, part.passages)
    return content_id
