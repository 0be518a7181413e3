"""Wakes a task of this process."""

import asyncio
from contextlib import suppress


class Signal:
    """Remembers a wake-up that came while its listener was busy."""

    def __init__(self) -> None:
        self._raised = asyncio.Event()

    def send(self) -> None:
        self._raised.set()

    async def wait(self, at_most: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                await self._raised.wait()
        self._raised.clear()
