"""The tests of a module share a server, and each has an organization of its own on it."""

from contextlib import AsyncExitStack

import pytest_asyncio

from tests.chart.server import running


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("server") / "store") as server:
        yield server


@pytest_asyncio.fixture(loop_scope="module")
async def office(server, tmp_path):
    async with AsyncExitStack() as stack:
        yield await server.new_organization(stack, tmp_path)
