"""A Redis of the server's own, on a Unix socket that only its user can open."""

import asyncio
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from proofchart.errors import ProofchartError, Reason

PROGRAMS = ("redis-server", "valkey-server")
OLDEST_VERSION = 7
START_SECONDS = 10
# The shell's input closes however this process ends, even by SIGKILL, and then Redis ends too.
WHILE_INPUT_IS_OPEN = '"$@" & read -r _; kill $!; wait'


def find_redis() -> str | None:
    for program in filter(None, map(shutil.which, PROGRAMS)):
        banner = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
        if (version := re.search(rb"v=(\d+)", banner)) and int(version[1]) >= OLDEST_VERSION:
            return program
    return None


@asynccontextmanager
async def private_redis(program: str, socket: Path | None = None) -> AsyncIterator[str]:
    """Yield its URL. It keeps nothing on disk: the outbox and the reconciler make up for that."""
    with tempfile.TemporaryDirectory(prefix="proofchart-") as folder:
        socket = socket or Path(folder, "redis.sock")
        options = ["--port", "0", "--unixsocket", str(socket), "--save", "", "--dir", folder]
        with _start([program, *options]):
            deadline = time.monotonic() + START_SECONDS
            while not socket.exists():
                if time.monotonic() > deadline:
                    raise ProofchartError(Reason.UNAVAILABLE, f"{program} did not start")
                await asyncio.sleep(0.005)
            yield f"unix://{socket}"


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", WHILE_INPUT_IS_OPEN, "sh", *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
