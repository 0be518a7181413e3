"""The open watches of this process, each waiting for a commit in its case."""

from collections.abc import Iterator
from contextlib import contextmanager

from proofchart.events.signal import Signal


class Watchers:
    def __init__(self) -> None:
        self._case_of: dict[Signal, str] = {}

    @contextmanager
    def watching(self, case_id: str) -> Iterator[Signal]:
        signal = Signal()
        self._case_of[signal] = case_id
        try:
            yield signal
        finally:
            del self._case_of[signal]

    def wake(self, case_id: str | None = None) -> None:
        """Wake one case's watchers, or all of them."""
        for signal, watched in self._case_of.items():
            if case_id in (None, watched):
                signal.send()
