import os
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from proofchart.settings.environment import Settings
from proofchart.wiring.assembly import ENGINES, Assembly
from proofchart.wiring.folder import Folder
from proofchart.wiring.roles import serve
from tests.support.cluster import Redis
from tests.support.office import Office

# No test downloads a model unless it asks for one.
os.environ["PROOFCHART_MODELS"] = "false"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def server_settings():
    """Override this to serve under other settings."""
    return Settings(listen="127.0.0.1:0", service_key="a key for tests", models=False)


@pytest.fixture
async def office(stack, server_settings, tmp_path):
    """A case, as its owner sees it. No worker runs, so nothing is assessed unless asked."""
    folder = Folder(tmp_path / "store")
    folder.prepare(create=True)
    assembly = Assembly(stack, server_settings)
    await assembly.internal(ENGINES, await assembly.store(folder))
    address = await assembly.gateway(await assembly.backends())
    return await Office.open(stack, address, assembly.owner_token, tmp_path)


@pytest.fixture
async def live_office(stack, server_settings, tmp_path):
    """A case on everything that `proofchart serve` runs, Redis included."""
    running = await stack.enter_async_context(
        serve("all", server_settings, data=tmp_path / "store")
    )
    token = Folder(tmp_path / "store").door().owner_token
    return await Office.open(stack, running.address, token, tmp_path)


@pytest.fixture
async def redis(stack):
    redis = Redis(stack)
    await redis.start()
    return redis
