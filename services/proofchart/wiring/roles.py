"""What `proofchart serve` runs: everything in one process, or one role of many."""

import gc
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from proofchart.errors import invalid
from proofchart.settings.environment import Settings
from proofchart.wiring.assembly import ENGINES, Assembly, new_secret
from proofchart.wiring.folder import Door, Folder
from proofchart.wiring.private_redis import find_redis, private_redis

PORTS = {
    "all": 7410,
    "gateway": 7410,
    "chart": 7411,
    "scoring": 7412,
    "deliberation": 7413,
    "adjudication": 7414,
    "extraction": 7415,
    "worker": 7416,
    "matching": 7417,
}
ROLES = tuple(PORTS)
# A large request makes many short-lived objects and few cycles, so collect them less often.
YOUNG_OBJECTS = 50_000


@dataclass(frozen=True)
class Running:
    address: str
    events: str = ""


@asynccontextmanager
async def serve(role: str, settings: Settings, *, data: Path) -> AsyncIterator[Running]:
    address = settings.listen or f"127.0.0.1:{PORTS[role]}"
    async with AsyncExitStack() as stack:
        running = await _start(role, Assembly(stack, settings), Folder(data), address)
        # What is loaded by now stays for good, and scanning it would pause calls.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        stack.callback(gc.unfreeze)
        yield running


async def _start(role: str, assembly: Assembly, folder: Folder, address: str) -> Running:
    settings = assembly.settings
    if role == "all":
        return await _everything(assembly, folder, address)
    if role in ENGINES and settings.open_engine:
        return Running(await assembly.listen([await assembly.engine(role)], address, None))
    if not settings.service_key:
        raise invalid("PROOFCHART_SERVICE_KEY", "must be set, to one long secret for every role")
    if role in ENGINES:
        return Running(await assembly.internal([role], address=address))
    if role == "chart":
        return await _chart(assembly, folder, address)
    if role == "gateway":
        return Running(await assembly.gateway(await assembly.backends(), address))
    assembly.worker(await assembly.backends(), await assembly.stream())
    return Running(await assembly.internal([], address=address), _carrier(settings))


async def _everything(assembly: Assembly, folder: Folder, address: str) -> Running:
    _own(assembly, folder)
    settings = replace(assembly.settings, service_key=assembly.settings.service_key or new_secret())
    carrier = _carrier(settings)
    if not settings.redis_url and (program := find_redis()):
        url = await assembly.stack.enter_async_context(private_redis(program))
        settings, carrier = (
            replace(settings, redis_url=url),
            f"events go through a private {Path(program).name}",
        )
    assembly.settings = settings
    store = await assembly.store(folder)
    internal = await assembly.internal(ENGINES, store)
    backends, stream = await assembly.backends(), await assembly.stream()
    reconciler = assembly.worker(backends, stream)
    assembly.relay(store, stream.publish if stream else reconciler.notice)
    address = await assembly.gateway(backends, address)
    door = Door(assembly.owner_token, settings.service_key, internal, address)
    assembly.stack.enter_context(folder.opened(door))
    return Running(address, carrier)


async def _chart(assembly: Assembly, folder: Folder, address: str) -> Running:
    _own(assembly, folder)
    store = await assembly.store(folder)
    if stream := await assembly.stream():
        assembly.relay(store, stream.publish)
    address = await assembly.internal([], store, address)
    door = Door(assembly.owner_token, assembly.settings.service_key, address)
    assembly.stack.enter_context(folder.opened(door))
    return Running(address, _carrier(assembly.settings))


def _own(assembly: Assembly, folder: Folder) -> None:
    folder.prepare(create=True)
    if not assembly.stack.enter_context(folder.locked()):
        raise folder.busy()


def _carrier(settings: Settings) -> str:
    if not settings.redis_url:
        return "there is no Redis, so the reconciler does the work of events"
    url = urlsplit(settings.redis_url)
    return f"events go through Redis at {url.netloc.rpartition('@')[2] or url.path}"
