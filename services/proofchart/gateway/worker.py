"""Reacts to changes: recalculates what they outdated, and announces what they made stale."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from proofchart.errors import is_outage
from proofchart.events.bursts import QUIET_SECONDS, Burst
from proofchart.events.outage import Outage
from proofchart.events.signal import Signal
from proofchart.gateway.backends import Backends
from proofchart.gateway.pipeline import Pipeline
from proofchart.rpc.interceptor import log_fault
from proofchart.v1 import event_pb2
from proofchart.v1.event_pb2 import Event
from proofchart.v1.store_pb2 import AnnounceStaleReviewsRequest, Scope

INVALIDATING = {
    event_pb2.EVENT_KIND_SOURCE_CHANGED,
    event_pb2.EVENT_KIND_SOURCE_REMOVED,
    event_pb2.EVENT_KIND_POLICY_CHANGED,
}
OUTDATING = INVALIDATING | {event_pb2.EVENT_KIND_CHART_SAVED}


@dataclass(frozen=True)
class Worker:
    """Events only say where to look, so one that comes twice or out of order does no harm."""

    backends: Backends

    async def recalculate(self, events: Sequence[Event]) -> None:
        for scope in _scopes(event for event in events if event.kind in OUTDATING):
            await Pipeline(self.backends).reassess(scope)

    async def invalidate(self, events: Sequence[Event]) -> None:
        for scope in _scopes(event for event in events if event.kind in INVALIDATING):
            await self.backends.store.AnnounceStaleReviews(
                AnnounceStaleReviewsRequest(scope=scope),
                timeout=self.backends.timeout("chart", None),
            )


@dataclass
class Reconciler:
    """Does the worker's job for the whole store, which covers any event that was lost."""

    worker: Worker
    period_seconds: float
    _noticed: list[Event] = field(default_factory=list)
    _sweep_due: bool = True
    _signal: Signal = field(default_factory=Signal)

    def sweep_soon(self) -> None:
        self._sweep_due = True
        self._signal.send()

    async def notice(self, events: Sequence[Event]) -> None:
        """Take events straight from the relay, where there is no Redis."""
        if not self._sweep_due:
            self._noticed += events
        self._signal.send()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_time())
            outage = Outage("the reconciler")
            while True:
                async with outage:
                    await self._reconcile()
                    await self._signal.wait()
                    await self._let_burst_end()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(self.period_seconds)
            self.sweep_soon()

    async def _let_burst_end(self) -> None:
        burst, seen = Burst(), 0
        while burst.goes_on(event.kind for event in self._noticed[seen:]):
            seen = len(self._noticed)
            await self._signal.wait(QUIET_SECONDS)

    async def _reconcile(self) -> None:
        everything = [Event(kind=event_pb2.EVENT_KIND_POLICY_CHANGED)]
        events = everything if self._sweep_due else self._noticed
        self._noticed, self._sweep_due = [], False
        try:
            await self.worker.invalidate(events)
            await self.worker.recalculate(events)
        except Exception as fault:
            if not is_outage(fault):
                log_fault("the reconciler", fault)
                return
            self._sweep_due = True
            raise


def _scopes(events: Iterable[Event]) -> list[Scope]:
    places = dict.fromkeys((event.case_id, event.chart_id, event.source_id) for event in events)
    return [Scope(case_id=case, chart_id=chart, source_id=source) for case, chart, source in places]
