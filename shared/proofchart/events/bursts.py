"""Edits come in bursts, and only the last one of a burst is worth assessing."""

import time
from collections.abc import Iterable

from proofchart.v1.event_pb2 import EVENT_KIND_CHART_SAVED, EventKind

QUIET_SECONDS = 0.06
LONGEST_SECONDS = 1.0


class Burst:
    def __init__(self) -> None:
        self._deadline = time.monotonic() + LONGEST_SECONDS

    def goes_on(self, latest: Iterable[EventKind.ValueType]) -> bool:
        """Say whether to wait QUIET_SECONDS for more. Anything but an edit is handled at once."""
        return set(latest) == {EVENT_KIND_CHART_SAVED} and time.monotonic() < self._deadline
