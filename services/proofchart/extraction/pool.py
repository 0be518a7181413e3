"""Starts worker processes when files arrive, reuses them, and ends them when they are idle."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.document import unreadable
from proofchart.extraction.enclosures.unpacking import Unpacked, Unpacking
from proofchart.extraction.worker import FRAME_HEADER, Frame, job_line, stopped
from proofchart.settings.limits import Limits
from proofchart.v1.draft_pb2 import Draft
from proofchart.v1.extraction_pb2 import ExtractResponse

IDLE_SECONDS = 5.0
WORKERS = os.cpu_count() or 1


class WorkerPool:
    def __init__(self, limits: Limits, *, idle_seconds: float = IDLE_SECONDS) -> None:
        self._limits = limits
        self._idle_seconds = idle_seconds
        self._turns = asyncio.Semaphore(WORKERS)
        self._workers: set[_Worker] = set()
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}

    async def read(self, name: str, path: Path) -> AsyncGenerator[ExtractResponse]:
        async with self._working_on(name, path, None) as worker:
            while True:
                response = ExtractResponse.FromString(await worker.receive())
                if response.HasField("summary"):
                    break
                yield response
        yield response

    async def unpack(self, name: str, path: Path, unpacking: Unpacking) -> list[Unpacked]:
        async with self._working_on(name, path, unpacking) as worker:
            return [Unpacked(**each) for each in json.loads(await worker.receive())]

    async def read_draft(self, name: str, path: Path, *, plan: bool) -> Draft:
        async with self._working_on(name, path, None, plan) as worker:
            return Draft.FromString(await worker.receive())

    def close(self) -> None:
        for worker in list(self._workers):
            self._end(worker)

    @asynccontextmanager
    async def _working_on(
        self, name: str, path: Path, unpacking: Unpacking | None, plan: bool | None = None
    ) -> AsyncIterator["_Worker"]:
        """A worker that faults, or is left midway, is not used again."""
        async with self._turns:
            worker = await self._take()
            try:
                worker.begin(name, path, unpacking, plan)
                yield worker
                worker.is_ready = True
            finally:
                if worker.is_ready:
                    loop = asyncio.get_running_loop()
                    self._idle[worker] = loop.call_later(self._idle_seconds, self._end, worker)
                else:
                    self._end(worker)

    async def _take(self) -> "_Worker":
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.is_alive():
                return worker
            self._end(worker)
        worker = await _Worker.start(self._limits)
        self._workers.add(worker)
        return worker

    def _end(self, worker: "_Worker") -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        self._workers.discard(worker)
        worker.end()


class _Worker:
    def __init__(
        self,
        limits: Limits,
        process: subprocess.Popen[bytes],
        streams: tuple[asyncio.StreamReader, asyncio.StreamWriter],
    ) -> None:
        self._limits = limits
        self._process = process
        self._frames, self._jobs = streams
        self.is_ready = True

    @classmethod
    async def start(cls, limits: Limits) -> Self:
        ours, theirs = socket.socketpair()
        with theirs:
            streams = await asyncio.open_unix_connection(sock=ours)
            return cls(limits, _spawn(theirs), streams)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def begin(self, name: str, path: Path, unpacking: Unpacking | None, plan: bool | None) -> None:
        self.is_ready = False
        self._jobs.write(job_line(name, path, self._limits, unpacking, plan))

    async def receive(self) -> bytes:
        try:
            kind, size = FRAME_HEADER.unpack(await self._frames.readexactly(FRAME_HEADER.size))
            body = await self._frames.readexactly(size)
        except (asyncio.IncompleteReadError, ConnectionError):
            raise self._cause_of_death(await asyncio.to_thread(self._process.wait)) from None
        if kind in (Frame.REFUSAL, Frame.FAULT):
            self.is_ready = kind == Frame.REFUSAL
            reason, message = json.loads(body)
            raise ProofchartError(Reason[reason], message)
        return body

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._jobs.close()

    def _cause_of_death(self, status: int) -> ProofchartError:
        if status == -signal.SIGALRM:
            return ProofchartError(
                Reason.LIMIT_EXCEEDED,
                f"reading it takes over {self._limits.max_extraction_seconds:,} seconds "
                "(PROOFCHART_MAX_EXTRACTION_SECONDS)",
            )
        return unreadable(stopped(f"exit status {status}", self._limits))


def _spawn(connection: socket.socket) -> subprocess.Popen[bytes]:
    """Use Popen, which vforks, because uvloop's own subprocesses fork and so disturb gRPC."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "proofchart.extraction.worker", str(os.getpid())],
        stdin=connection.fileno(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if "PROOFCHART" not in name},
        start_new_session=True,
    )
