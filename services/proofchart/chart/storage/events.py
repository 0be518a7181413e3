"""The activity log, and the outbox that feeds the stream from it."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, delete, exists, func, insert, or_, select

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.permissions import Caller
from proofchart.chart.storage.database import Row, Transaction
from proofchart.chart.storage.paging import PageRequest, page
from proofchart.chart.storage.schema import charts, events, outbox, sources
from proofchart.chart.storage.visibility import CHART_IS_OPEN, SOURCE_IS_OPEN
from proofchart.errors import invalid
from proofchart.v1 import event_pb2
from proofchart.v1.event_pb2 import Event

BATCH = 500
EVIDENCE_UPDATES = {
    event_pb2.EVENT_KIND_POLICY_CHANGED,
    event_pb2.EVENT_KIND_SOURCE_ADDED,
    event_pb2.EVENT_KIND_SOURCE_CHANGED,
    event_pb2.EVENT_KIND_SOURCE_REMOVED,
    event_pb2.EVENT_KIND_CHART_SAVED,
    event_pb2.EVENT_KIND_CHART_DELETED,
}

LAST = select(func.coalesce(func.max(events.c.sequence), 0)).where(
    events.c.case_id == bindparam("in_case")
)
APPEND = insert(events).values(sequence=LAST.scalar_subquery() + 1).returning(events.c.sequence)
ENQUEUE = insert(outbox)
BY_REQUEST = select(events.c.request_digest).where(events.c.request_key == bindparam("key"))
OPEN = select(events.c.sequence, events.c.body).where(
    events.c.case_id == bindparam("in_case"),
    or_(
        events.c.source_id.is_(None),
        exists().where(sources.c.id == events.c.source_id, SOURCE_IS_OPEN),
    ),
    or_(
        events.c.chart_key.is_(None),
        exists().where(charts.c["key"] == events.c.chart_key, CHART_IS_OPEN),
    ),
)
FOLLOWING = OPEN.where(events.c.sequence.between(bindparam("first"), bindparam("last"))).order_by(
    events.c.sequence
)
WAITING = select(outbox).order_by(outbox.c.id).limit(BATCH)
SENT = delete(outbox).where(outbox.c.id.in_(bindparam("ids", expanding=True)))


@dataclass(frozen=True)
class Receipt:
    """Lets a request that is sent twice be recognized."""

    key: str
    digest: str


async def append(
    tx: Transaction, event: Event, chart_key: int | None, receipt: Receipt | None
) -> None:
    event.time.CopyFrom(now())
    event.sequence = await tx.value(
        APPEND,
        in_case=event.case_id,
        case_id=event.case_id,
        kind=event.kind,
        chart_key=chart_key,
        source_id=event.source_id or None,
        body=event.SerializeToString(),
        request_key=receipt and receipt.key,
        request_digest=receipt and receipt.digest,
    )
    if event.kind in EVIDENCE_UPDATES:
        anonymous = copy.deepcopy(event)
        anonymous.actor = anonymous.summary = ""
        await tx.run(ENQUEUE, body=anonymous.SerializeToString())


async def was_applied(tx: Transaction, receipt: Receipt | None) -> bool:
    if receipt is None or (digest := await tx.value(BY_REQUEST, key=receipt.key)) is None:
        return False
    if digest != receipt.digest:
        raise invalid("request_id", "was already used for a different request")
    return True


async def last_sequence(tx: Transaction, case_id: str) -> int:
    return int(await tx.value(LAST, in_case=case_id))


async def between(
    tx: Transaction, caller: Caller, case_id: str, first: int, last: int
) -> list[Event]:
    rows = await tx.run(FOLLOWING, first=first, last=last, **_seen_by(caller, case_id))
    return [_event_of(row) for row in rows]


async def list_activity(
    tx: Transaction, caller: Caller, case_id: str, chart_id: str, request: PageRequest
) -> tuple[list[Event], str]:
    query = OPEN.where(events.c.kind != event_pb2.EVENT_KIND_CHART_ASSESSED)
    if chart_id:
        keys = select(charts.c["key"]).where(charts.c.case_id == case_id, charts.c.id == chart_id)
        query = query.where(events.c.chart_key.in_(keys))
    rows, token = await page(
        tx, query, events.c.sequence, request, backward=True, **_seen_by(caller, case_id)
    )
    return [_event_of(row) for row in rows], token


async def waiting(tx: Transaction) -> dict[int, Event]:
    """Return the oldest events of the outbox, by their ids there."""
    return {row["id"]: Event.FromString(row["body"]) for row in await tx.run(WAITING)}


async def mark_sent(tx: Transaction, ids: Sequence[int]) -> None:
    await tx.run(SENT, ids=ids)


def _seen_by(caller: Caller, case_id: str) -> dict[str, Any]:
    return {"in_case": case_id, "reader": caller.id, "kinds": caller.chart_kinds}


def _event_of(row: Row) -> Event:
    event = Event.FromString(row["body"])
    event.sequence = row["sequence"]
    return event
