"""Keeps a background loop alive through failures, logging each outage once."""

import asyncio
import logging

from proofchart.errors import ProofchartError
from proofchart.rpc.interceptor import log_fault

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.05, 2.0

log = logging.getLogger(__name__)


class Outage:
    """Wraps one pass of a loop. A pass that fails is followed by a pause that grows."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._pause = 0.0

    async def __aenter__(self) -> None:
        pass

    async def __aexit__(self, _: object, fault: BaseException | None, __: object) -> bool:
        if fault is None:
            if self._pause:
                log.info("%s is working again", self._what)
            self._pause = 0
        if not isinstance(fault, Exception):
            return False
        if not self._pause:
            if isinstance(fault, ProofchartError):
                log.warning("%s will keep trying: %s", self._what, fault)
            else:
                log_fault(self._what, fault)
        self._pause = min(max(self._pause * 2, FIRST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
        await asyncio.sleep(self._pause)
        return True
