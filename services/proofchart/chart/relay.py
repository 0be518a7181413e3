"""Moves events from the outbox to whoever carries them, each at least once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from proofchart.chart.storage import events
from proofchart.chart.store import Store
from proofchart.events.outage import Outage
from proofchart.v1.event_pb2 import Event

Publish = Callable[[Sequence[Event]], Awaitable[None]]

POLL_SECONDS = 5
# Events that come during the pause leave together, so a burst of edits costs few extra commits.
PAUSE_SECONDS = 0.02


async def relay(store: Store, publish: Publish) -> None:
    """Run until cancelled. While `publish` fails, events wait in the outbox."""
    outage = Outage("the relay")
    while True:
        async with outage:
            async with store.database.reading() as tx:
                waiting = await events.waiting(tx)
            if waiting:
                await publish(list(waiting.values()))
                async with store.database.writing() as tx:
                    await events.mark_sent(tx, list(waiting))
                await asyncio.sleep(PAUSE_SECONDS)
            if len(waiting) < events.BATCH:
                await store.outbox_filled.wait(POLL_SECONDS)
