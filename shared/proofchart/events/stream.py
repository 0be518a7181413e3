"""The stream of evidence-updated events. Each entry's field `event` is a protobuf Event."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.event_pb2 import Event

FIELD = b"event"
SOCKET_TIMEOUT_SECONDS = 5


@dataclass(frozen=True)
class Stream:
    redis: Any  # redis-py types each reply as a union of every shape that a reply can have
    name: str

    @property
    def dead_letters(self) -> str:
        return f"{self.name}:dead"

    async def publish(self, events: Sequence[Event]) -> None:
        with unavailable_on_failure():
            pipeline = self.redis.pipeline(transaction=False)
            for event in events:
                pipeline.xadd(self.name, {FIELD: event.SerializeToString()})
            await pipeline.execute()

    async def trim(self) -> None:
        """Drop the entries that every group, an outside one included, has acknowledged."""
        needed = []
        for group in await self.redis.xinfo_groups(self.name):
            pending = await self.redis.xpending(self.name, group["name"])
            needed.append(pending["min"] or group["last-delivered-id"])
        oldest = min(needed, key=lambda entry_id: tuple(map(int, entry_id.split(b"-"))))
        await self.redis.xtrim(self.name, minid=oldest, approximate=False)


@asynccontextmanager
async def open_stream(url: str, prefix: str) -> AsyncIterator[Stream]:
    """Connect on first use, so that a Redis that is down stops nothing from starting."""
    try:
        redis = Redis.from_url(
            url,
            protocol=2,
            socket_timeout=SOCKET_TIMEOUT_SECONDS,
            socket_connect_timeout=SOCKET_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
    except ValueError:
        raise invalid(
            "PROOFCHART_REDIS_URL", "must be redis://HOST:PORT, rediss://HOST:PORT or unix://PATH"
        ) from None
    async with redis:
        yield Stream(redis, f"{prefix}:evidence-updated")


@contextmanager
def unavailable_on_failure() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise ProofchartError(Reason.UNAVAILABLE, f"Redis: {error}") from error
