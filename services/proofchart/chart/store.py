"""The open store: admits callers to transactions, and records what they change."""

import hmac
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from proofchart.chart.rules.freshness import Snapshot
from proofchart.chart.rules.permissions import Caller, require_edit
from proofchart.chart.storage import cases, charts, events, members
from proofchart.chart.storage.database import Database, Row, Transaction, open_database
from proofchart.chart.texts import Texts
from proofchart.chart.watchers import Watchers
from proofchart.errors import ProofchartError, Reason
from proofchart.events.signal import Signal
from proofchart.rpc.interceptor import Context, header
from proofchart.settings.limits import Limits
from proofchart.v1.case_pb2 import ACCESS_NONE, Case
from proofchart.v1.event_pb2 import Event

OWNER_IN_CASE = cases.with_case(members.BY_ID)
HOLDER_IN_CASE = cases.with_case(members.BY_TOKEN)


@dataclass(frozen=True)
class Visit:
    """One caller's transaction in one case."""

    tx: Transaction
    caller: Caller
    case: Case


@dataclass(frozen=True)
class Store:
    database: Database
    epoch: str
    owner_id: str
    owner_token: str = field(repr=False)
    limits: Limits
    texts: Texts = field(default_factory=Texts)
    watchers: Watchers = field(default_factory=Watchers)
    outbox_filled: Signal = field(default_factory=Signal)

    @asynccontextmanager
    async def viewing(self, context: Context, case_id: str) -> AsyncIterator[Visit]:
        async with self.database.reading() as tx:
            yield await self.enter(tx, context, case_id)

    @asynccontextmanager
    async def editing(self, context: Context, case_id: str) -> AsyncIterator[Visit]:
        async with self.database.writing() as tx:
            visit = await self.enter(tx, context, case_id)
            require_edit(visit.case)
            yield visit

    async def authenticate(self, tx: Transaction, context: Context) -> Caller:
        return _caller_of(await self._look_up(tx, context, ""))

    async def enter(
        self, tx: Transaction, context: Context, case_id: str, *, to_administer: bool = False
    ) -> Visit:
        """Admit a caller who has a grant or, `to_administer` the grants, an administrator."""
        row = await self._look_up(tx, context, case_id)
        caller = _caller_of(row)
        if row["body"] is not None:
            case = cases.case_of(row)
            if case.access != ACCESS_NONE or (to_administer and caller.administers):
                return Visit(tx, caller, case)
        raise ProofchartError(Reason.NOT_FOUND, f"no case {case_id!r} is granted to you")

    async def chart(self, visit: Visit, chart_id: str) -> Snapshot:
        return await charts.load(visit.tx, self.epoch, visit.caller, visit.case.id, chart_id)

    async def record(
        self,
        tx: Transaction,
        event: Event,
        *,
        chart_key: int | None = None,
        receipt: events.Receipt | None = None,
    ) -> None:
        """Log an event in the transaction of its change, and announce it once that has ended."""
        await events.append(tx, event, chart_key, receipt)
        tx.afterwards.append(lambda: self.watchers.wake(event.case_id))
        if event.kind in events.EVIDENCE_UPDATES:
            tx.afterwards.append(self.outbox_filled.send)

    async def record_on(
        self,
        tx: Transaction,
        snapshot: Snapshot,
        event: Event,
        actor: Caller | None = None,
        receipt: events.Receipt | None = None,
    ) -> None:
        """Log an event about a chart, to be seen only by those who may open it."""
        chart = snapshot.chart
        event.case_id, event.chart_id, event.chart_revision = (
            chart.case_id,
            chart.id,
            chart.revision,
        )
        event.actor = actor.name if actor else ""
        await self.record(tx, event, chart_key=snapshot.key, receipt=receipt)

    async def _look_up(self, tx: Transaction, context: Context, case_id: str) -> Row:
        scheme, _, token = header(context, "authorization").partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise ProofchartError(
                Reason.UNAUTHENTICATED, 'send a token, as the metadata "authorization: Bearer ..."'
            )
        if hmac.compare_digest(token.encode(), self.owner_token.encode()):
            row = await tx.first(OWNER_IN_CASE, credential=self.owner_id, case_id=case_id)
        else:
            row = await tx.first(
                HOLDER_IN_CASE, credential=members.hashed(token), now=time.time(), case_id=case_id
            )
        if row is None:
            raise ProofchartError(
                Reason.UNAUTHENTICATED, "the token is unknown, expired or revoked"
            )
        return row


@asynccontextmanager
async def open_store(path: Path, *, owner_token: str, limits: Limits) -> AsyncIterator[Store]:
    """Open a store that no other process has open. `owner_token` holds only until it is closed."""
    async with open_database(path) as database:
        async with database.writing() as tx:
            identity = await members.establish_identity(tx)
        yield Store(database, identity["epoch"], identity["owner_id"], owner_token, limits)


def _caller_of(row: Row) -> Caller:
    return Caller(row["id"], row["organization_id"], row["name"], row["role"], bool(row["agent"]))
