"""Stores the next version of a source, with its index entries and its event."""

import copy
from collections.abc import Iterable

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.naming import name_key
from proofchart.chart.rules.permissions import require_attorney
from proofchart.chart.rules.versioning import HeldSource, with_types
from proofchart.chart.storage import members, search, sources
from proofchart.chart.store import Store, Visit
from proofchart.v1 import event_pb2
from proofchart.v1.event_pb2 import Event, EventKind
from proofchart.v1.source_pb2 import Source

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


async def remove(store: Store, visit: Visit, held: HeldSource, case_file: str = "") -> Source:
    source = copy.deepcopy(held.source)
    source.removed, source.case_file = True, case_file
    await add_version(store, visit, held, source, held.content_id)
    return source


async def remove_enclosed(
    store: Store, visit: Visit, container: str, but_for: Iterable[str] = ()
) -> list[Source]:
    """Return those that the caller may know of."""
    kept = set(map(name_key, but_for))
    gone = [
        await remove(store, visit, held)
        for held in await sources.enclosed(visit.tx, visit.case.id, container)
        if name_key(held.source.name) not in kept
    ]
    return [
        each for each in gone if not each.restricted_to or visit.caller.name in each.restricted_to
    ]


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
