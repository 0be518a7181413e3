"""Clients for one-shot commands, with only the services that they need started behind them."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from proofchart.client import Client
from proofchart.rpc.interceptor import SERVICE_KEY_HEADER
from proofchart.settings.environment import Settings
from proofchart.v1.store_pb2 import AnnounceStaleReviewsRequest
from proofchart.wiring.assembly import ENGINES, Assembly, new_secret
from proofchart.wiring.folder import Door, Folder

WAIT_FOR_STORE_SECONDS = 60


@asynccontextmanager
async def local_engines(names: Sequence[str], settings: Settings) -> AsyncIterator[Client]:
    """Yield a client of stateless engines, which no other process can call."""
    async with AsyncExitStack() as stack:
        key = new_secret()
        address = await Assembly(stack, replace(settings, service_key=key)).internal(names)
        async with Client(address, "", metadata=((SERVICE_KEY_HEADER, key),)) as client:
            yield client


@asynccontextmanager
async def local_store(
    data: Path | None, settings: Settings, *, create: bool = False
) -> AsyncIterator[Client]:
    """Yield a client that acts as a store's owner. With no folder, the store is thrown away."""
    async with AsyncExitStack() as stack:
        folder = Folder(data or Path(stack.enter_context(tempfile.TemporaryDirectory())))
        folder.prepare(create=create or data is None)
        door = await _own_or_find_server(stack, folder)
        if door and door.gateway_address:
            yield await stack.enter_async_context(Client(door.gateway_address, door.owner_token))
            return
        if door:
            settings = replace(
                settings, service_key=door.service_key, chart_address=door.chart_address
            )
            assembly = Assembly(stack, settings, door.owner_token)
        else:
            assembly = Assembly(stack, replace(settings, service_key=new_secret()))
        await assembly.internal(ENGINES, None if door else await assembly.store(folder))
        backends = await assembly.backends()
        address = await assembly.gateway(backends)
        yield await stack.enter_async_context(Client(address, assembly.owner_token))
        if not door:
            # No worker runs here to note in the activity log what this command made stale.
            await backends.store.AnnounceStaleReviews(AnnounceStaleReviewsRequest())


async def _own_or_find_server(stack: AsyncExitStack, folder: Folder) -> Door | None:
    """Take the store's lock, or return its server's door. Another command is waited for."""
    deadline = time.monotonic() + WAIT_FOR_STORE_SECONDS
    while time.monotonic() < deadline:
        with ExitStack() as attempt:
            if attempt.enter_context(folder.locked()):
                stack.push(attempt.pop_all())
                return None
        if door := folder.door():
            return door
        await asyncio.sleep(0.05)
    raise folder.busy()
