"""One member of a consumer group: reads, reclaims, acknowledges, and sets aside what poisons."""

import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from google.protobuf.message import DecodeError
from redis import ResponseError

from proofchart.errors import is_outage
from proofchart.events.bursts import QUIET_SECONDS, Burst
from proofchart.events.outage import Outage
from proofchart.events.stream import FIELD, Stream, unavailable_on_failure
from proofchart.rpc.interceptor import log_fault
from proofchart.v1.event_pb2 import EVENT_KIND_UNSPECIFIED, Event, EventKind

BATCH = 500
BLOCK_SECONDS = 2.0
FORGET_CONSUMER_MS = 3_600_000

Entry = tuple[bytes, dict[bytes, bytes]]

log = logging.getLogger(__name__)


@dataclass
class Consumer:
    """`handle` may be given an event twice, or out of order. `on_join` covers what was missed."""

    stream: Stream
    group: str
    handle: Callable[[Sequence[Event]], Awaitable[None]]
    on_join: Callable[[], None]
    reclaim_seconds: float
    max_deliveries: int
    name: str = field(default_factory=lambda: secrets.token_hex(6))

    async def run(self) -> None:
        """Run until cancelled, joining the group again after any failure."""
        outage = Outage(f"the {self.group} group")
        joined, next_reclaim = False, 0.0
        while True:
            async with outage:
                rejoin, joined = not joined, False
                with unavailable_on_failure():
                    if rejoin:
                        await self._join()
                    if time.monotonic() >= next_reclaim:
                        await self._reclaim()
                        await self._tidy()
                        next_reclaim = time.monotonic() + self.reclaim_seconds
                    await self._deliver(await self._read_burst())
                joined = True

    async def _join(self) -> None:
        try:
            await self.stream.redis.xgroup_create(self.stream.name, self.group, "0", mkstream=True)
        except ResponseError as error:
            if "BUSYGROUP" not in str(error):
                raise
        self.on_join()

    async def _read(self, seconds: float) -> list[Entry]:
        streams = await self.stream.redis.xreadgroup(
            self.group, self.name, {self.stream.name: ">"}, BATCH, max(1, int(seconds * 1000))
        )
        return [entry for _, entries in streams for entry in entries]

    async def _read_burst(self) -> list[Entry]:
        entries = latest = await self._read(min(BLOCK_SECONDS, self.reclaim_seconds))
        burst = Burst()
        while burst.goes_on(map(_kind_of, latest)):
            latest = await self._read(QUIET_SECONDS)
            entries = entries + latest
        return entries

    async def _deliver(self, entries: Sequence[Entry]) -> None:
        """Acknowledge what is handled. What fails stays pending, to be reclaimed."""
        if not entries:
            return
        outage = Outage(f"the {self.group} group")
        handled = None
        # While a dependency is down, wait here: a retry in place is not counted as a delivery.
        while handled is None:
            async with outage:
                handled = await self._try(entries)
        if handled:
            ids = [entry_id for entry_id, _ in entries]
            await self.stream.redis.xack(self.stream.name, self.group, *ids)
        elif len(entries) > 1:
            for entry in entries:
                await self._deliver([entry])

    async def _try(self, entries: Sequence[Entry]) -> bool:
        try:
            await self.handle([Event.FromString(fields[FIELD]) for _, fields in entries])
        except Exception as fault:
            if is_outage(fault):
                raise
            log_fault(f"the {self.group} group", fault)
            return False
        return True

    async def _reclaim(self) -> None:
        """Take over entries that were left unacknowledged, by a member that died or by a fault."""
        redis, cursor = self.stream.redis, b"0-0"
        while True:
            cursor, entries, *_ = await redis.xautoclaim(
                self.stream.name, self.group, self.name, int(self.reclaim_seconds * 1000), cursor
            )
            await self._deliver(entries)
            for entry in entries:
                await self._bury_if_spent(entry)
            if cursor == b"0-0":
                return

    async def _bury_if_spent(self, entry: Entry) -> None:
        """Move an entry to the dead letters if it has just failed its last delivery."""
        redis, (entry_id, fields) = self.stream.redis, entry
        pending = await redis.xpending_range(self.stream.name, self.group, entry_id, entry_id, 1)
        if pending and pending[0]["times_delivered"] >= self.max_deliveries:
            move = redis.pipeline(transaction=True)
            move.xadd(self.stream.dead_letters, {**fields, b"group": self.group, b"id": entry_id})
            move.xack(self.stream.name, self.group, entry_id)
            await move.execute()
            log.error("the %s group set entry %s aside", self.group, entry_id.decode())

    async def _tidy(self) -> None:
        redis = self.stream.redis
        for member in await redis.xinfo_consumers(self.stream.name, self.group):
            if not member["pending"] and member["idle"] > FORGET_CONSUMER_MS:
                await redis.xgroup_delconsumer(self.stream.name, self.group, member["name"])
        await self.stream.trim()


def _kind_of(entry: Entry) -> EventKind.ValueType:
    try:
        return Event.FromString(entry[1].get(FIELD, b"")).kind
    except DecodeError:
        return EVENT_KIND_UNSPECIFIED
