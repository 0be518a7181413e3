"""Real `proofchart serve` processes, and a real Redis that can be stopped and started."""

import asyncio
import json
import os
import signal
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from proofchart.wiring.assembly import ENGINES
from proofchart.wiring.folder import Folder
from proofchart.wiring.private_redis import find_redis, private_redis

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
PROOFCHART = (sys.executable, "-m", "proofchart.cli")


class Redis:
    """Comes back empty, on the same private socket, each time that it is started."""

    def __init__(self, stack):
        self._socket = Path(stack.enter_context(tempfile.TemporaryDirectory()), "redis.sock")
        self._running = AsyncExitStack()
        self.url = f"unix://{self._socket}"
        stack.push_async_callback(self.stop)

    async def start(self):
        program = find_redis()
        assert program, "the tests need redis-server 7 or later: run `make test`"
        await self._running.enter_async_context(private_redis(program, self._socket))

    async def stop(self):
        await self._running.aclose()


class Cluster:
    def __init__(self, stack, data, **settings):
        self.data = data
        self.settings = {"service_key": "a key for tests", "models": "false", **settings}
        self.processes = {}
        self.addresses = {}
        stack.push_async_callback(self._end_all)

    @property
    def owner_token(self):
        return Folder(self.data).door().owner_token

    async def start_each_role(self):
        await asyncio.gather(*map(self.start, ("chart", *ENGINES)))
        await asyncio.gather(*map(self.start, ("gateway", "worker")))

    async def start(self, role):
        """Start a role, on its old port if it has run before, and return its first line."""
        listen = self.addresses.get(role, "127.0.0.1:0")
        self.processes[role] = process = await asyncio.create_subprocess_exec(
            *(*PROOFCHART, "serve", role, "--data", self.data, "--listen", listen, "--json"),
            env=self._environment(),
            stdout=asyncio.subprocess.PIPE,
        )
        started = json.loads(await process.stdout.readline())
        self.addresses[role] = self.settings[f"{role}_address"] = started["address"]
        return started

    def send(self, role, number):
        self.processes[role].send_signal(number)

    async def end(self, role, number=signal.SIGKILL):
        self.send(role, number)
        return await self.processes.pop(role).wait()

    async def command(self, *arguments):
        """Run a command on the cluster's store, and return its JSON."""
        process = await asyncio.create_subprocess_exec(
            *(*PROOFCHART, *arguments, "--data", self.data, "--json"),
            env=self._environment(),
            stdout=asyncio.subprocess.PIPE,
        )
        output, _ = await process.communicate()
        assert process.returncode == 0, arguments
        return json.loads(output)

    def _environment(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PROOFCHART_")}
        return inherited | {f"PROOFCHART_{k.upper()}": str(v) for k, v in self.settings.items()}

    async def _end_all(self):
        for role in [role for role, each in self.processes.items() if each.returncode is None]:
            await self.end(role)
